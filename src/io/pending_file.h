#pragma once

#include <filesystem>
#include <string_view>

namespace retrofx {

/// An output file that appears only when complete. It is written under a temporary name beside its
/// destination, and deleted unless commit() is called. Failures are WorkErrors.
class PendingFile {
public:
    /// Creates any missing folders and an empty temporary file.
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
    int lock_ = -1;  ///< A descriptor whose flock() marks the temporary file as in use.
};

/// Removes the temporary files that killed processes left in a folder.
void remove_abandoned_files(const std::filesystem::path& folder);

/// Writes a whole file through a PendingFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace retrofx
