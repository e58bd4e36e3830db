#pragma once

#include <filesystem>
#include <string_view>

namespace retrofx {

/// A file that appears only when complete. It is written under a temporary name beside its
/// destination, and removed again unless commit() is reached. Failures are WorkErrors.
class PendingFile {
public:
    /// Makes missing folders, and an empty temporary file.
    explicit PendingFile(std::filesystem::path destination);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::filesystem::path& destination() const { return destination_; }
    const std::filesystem::path& temporary() const { return temporary_; }

    /// Replaces the temporary file's content.
    void write(std::string_view bytes) const;
    void commit();

private:
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
    int lock_ = -1;  ///< On the temporary file, to show other machines that it is in use.
};

/// Removes the temporary files that processes which were killed have left in a folder.
void remove_abandoned_files(const std::filesystem::path& folder);

/// Writes a whole file through a PendingFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace retrofx
