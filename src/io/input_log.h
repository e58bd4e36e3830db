#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <set>

namespace retrofx {

/// An opaque hash of a file's metadata, which changes when the file does.
using FileStamp = std::uint64_t;
using FileStamps = std::map<std::filesystem::path, FileStamp>;

/// Records every input that is read, or fails to be read, in this thread's FileContext during its
/// lifetime. InputFile reports to it, so no reader is missed and a failed render still lists its
/// inputs. Several logs may exist at once.
class InputLog {
public:
    InputLog();
    ~InputLog();
    InputLog(const InputLog&) = delete;
    InputLog& operator=(const InputLog&) = delete;

    std::set<std::filesystem::path> paths() const;

    /// Each input's stamp from just before it was first read.
    FileStamps as_read() const;

    /// The current stamps of the same paths.
    FileStamps as_now() const;

    /// Call these before reading, so that a change during the read is detected. They do nothing if
    /// no log exists. note() is for inputs that are not one file, such as a folder listing.
    static void note_file(const std::filesystem::path& path);
    static void note(const std::filesystem::path& name, const std::function<FileStamp()>& look);

private:
    struct Entry {
        FileStamp as_read = 0;
        std::function<FileStamp()> look;
    };

    mutable std::mutex mutex_;
    std::map<std::filesystem::path, Entry> entries_;
};

}  // namespace retrofx
