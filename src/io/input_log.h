#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>

namespace retrofx {

/// Differs when an input has changed. It says nothing else.
using FileStamp = std::uint64_t;
using FileStamps = std::map<std::filesystem::path, FileStamp>;

/// Lists every input that any thread reads, or fails to read, while it lives. InputFile reports to
/// it, so no reader can be forgotten, and work that throws still leaves the list of what it needed.
/// Several may live at a time.
class InputLog {
public:
    InputLog();
    ~InputLog();
    InputLog(const InputLog&) = delete;
    InputLog& operator=(const InputLog&) = delete;

    std::set<std::filesystem::path> paths() const;

    /// Each input just before it was first read.
    FileStamps as_read() const;

    /// The same inputs, looked at again by their paths.
    FileStamps as_now() const;

    /// These come before the reading, so that a change during it shows. With no log, they do
    /// nothing. The second is for what is not one file, such as the names in a folder.
    static void note_file(const std::filesystem::path& path);
    static void note(const std::filesystem::path& name, const std::function<FileStamp()>& look);

private:
    struct Entry {
        FileStamp as_read = 0;
        std::function<FileStamp()> look;
    };

    std::map<std::filesystem::path, Entry> entries_;
};

}  // namespace retrofx
