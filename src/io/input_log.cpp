#include "io/input_log.h"

#include <sys/stat.h>

#include "base/hash.h"
#include "io/file_context.h"

namespace retrofx {
namespace {

/// The inode detects a save by rename. The ctime detects a change of permissions, and a copy that
/// preserved its mtime.
FileStamp stamp_of(const std::filesystem::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return 0;
    return hash(0, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

}  // namespace

InputLog::InputLog() {
    FileContext::of_this_thread().logs.push_back(this);
}

InputLog::~InputLog() {
    std::erase(FileContext::of_this_thread().logs, this);
}

std::set<std::filesystem::path> InputLog::paths() const {
    const std::scoped_lock lock(mutex_);
    std::set<std::filesystem::path> paths;
    for (const auto& [path, entry] : entries_) paths.insert(path);
    return paths;
}

FileStamps InputLog::as_read() const {
    const std::scoped_lock lock(mutex_);
    FileStamps stamps;
    for (const auto& [path, entry] : entries_) stamps[path] = entry.as_read;
    return stamps;
}

FileStamps InputLog::as_now() const {
    const std::scoped_lock lock(mutex_);
    FileStamps stamps;
    for (const auto& [path, entry] : entries_) stamps[path] = entry.look();
    return stamps;
}

void InputLog::note_file(const std::filesystem::path& path) {
    note(path, [path] { return stamp_of(path); });
}

void InputLog::note(const std::filesystem::path& name, const std::function<FileStamp()>& look) {
    for (InputLog* log : FileContext::of_this_thread().logs) {
        const std::scoped_lock lock(log->mutex_);
        if (!log->entries_.contains(name)) log->entries_.emplace(name, Entry{look(), look});
    }
}

}  // namespace retrofx
