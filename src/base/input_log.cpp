#include "base/input_log.h"

#include <mutex>

#include <sys/stat.h>

#include "base/error.h"
#include "base/hash.h"

namespace retrofx {
namespace {

std::mutex log_mutex;
InputLog* open_log = nullptr;

/// The inode shows a save by renaming. The status time shows a change of permissions, and a copy
/// that kept its old date.
Fingerprint fingerprint_of(const std::filesystem::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return 0;
    return hash(0, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

}  // namespace

InputLog::InputLog() {
    const std::scoped_lock lock(log_mutex);
    expect(open_log == nullptr, "one log of inputs at a time");
    open_log = this;
}

InputLog::~InputLog() {
    const std::scoped_lock lock(log_mutex);
    open_log = nullptr;
}

Fingerprints InputLog::as_read() const {
    const std::scoped_lock lock(log_mutex);
    Fingerprints fingerprints;
    for (const auto& [path, entry] : entries_) fingerprints[path] = entry.as_read;
    return fingerprints;
}

Fingerprints InputLog::as_now() const {
    const std::scoped_lock lock(log_mutex);
    Fingerprints fingerprints;
    for (const auto& [path, entry] : entries_) fingerprints[path] = entry.look();
    return fingerprints;
}

void InputLog::note_file(const std::filesystem::path& path) {
    note(path, [path] { return fingerprint_of(path); });
}

void InputLog::note(const std::filesystem::path& name, std::function<Fingerprint()> look) {
    const std::scoped_lock lock(log_mutex);
    if (open_log == nullptr || open_log->entries_.contains(name)) return;
    const Fingerprint fingerprint = look();
    open_log->entries_[name] = {fingerprint, std::move(look)};
}

}  // namespace retrofx
