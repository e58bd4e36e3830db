#include "base/pending_file.h"

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/root.h"

namespace retrofx {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryStart = ".retrofx-";
constexpr std::string_view kTemporaryEnd = ".tmp";

[[noreturn]] void fail(const fs::path& path, std::string_view why) {
    throw WorkError(fmt::format("cannot write {}: {}", quote(path.string()), why));
}

/// A link is written through, not replaced.
fs::path followed(const fs::path& path) {
    std::error_code error;
    if (!fs::is_symlink(path, error)) return path;
    return fs::weakly_canonical(path.parent_path() / fs::read_symlink(path, error), error);
}

/// A sequence's frames add their numbers to the name of one temporary file, which holds the lock.
bool is_abandoned(const fs::path& file) {
    const std::string name = file.filename();
    const std::size_t end = name.find(kTemporaryEnd);
    if (!name.starts_with(kTemporaryStart) || end == std::string::npos) return false;
    pid_t writer = 0;
    std::from_chars(&name[kTemporaryStart.size()], &name[end], writer);
    if (writer <= 0 || ::kill(writer, 0) == 0 || errno != ESRCH) return false;

    const fs::path holder = file.parent_path() / name.substr(0, end + kTemporaryEnd.size());
    const int lock = ::open(holder.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (lock < 0) return errno == ENOENT;
    const bool is_free = ::flock(lock, LOCK_SH | LOCK_NB) == 0;
    ::close(lock);
    return is_free;
}

}  // namespace

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)) {
    Root::check(destination_, Use::Write);
    const fs::path target = followed(destination_);
    if (target != destination_)
        Root::check(target, Use::Write);  // It may be a link to nothing yet.
    std::error_code error;
    if (fs::exists(target, error) && !fs::is_regular_file(target, error)) {
        fail(destination_, "it is not a regular file");
    }
    if (target.has_parent_path()) {
        fs::create_directories(target.parent_path(), error);
        if (error) fail(destination_, error.message());
    }

    static std::atomic<unsigned> serial{0};
    while (true) {
        temporary_ = target.parent_path() /
                     fmt::format("{}{}-{}{}", kTemporaryStart, ::getpid(), serial++, kTemporaryEnd);
        lock_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (lock_ >= 0) {
            ::flock(lock_, LOCK_EX | LOCK_NB);
            return;
        }
        if (errno != EEXIST) fail(destination_, system_message(errno));
    }
}

PendingFile::~PendingFile() {
    if (!committed_) ::unlink(temporary_.c_str());
    ::close(lock_);
}

void PendingFile::write(std::string_view bytes) const {
    std::FILE* file = std::fopen(temporary_.c_str(), "wb");
    if (file == nullptr) fail(destination_, system_message(errno));
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int write_error = errno;
    if (std::fclose(file) != 0) fail(destination_, system_message(errno));
    if (!whole) fail(destination_, system_message(write_error));
}

void PendingFile::commit() {
    std::error_code error;
    fs::rename(temporary_, followed(destination_), error);
    if (error) fail(destination_, error.message());
    committed_ = true;
}

void remove_abandoned_files(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        if (is_abandoned(entry.path())) fs::remove(entry.path(), ignored);
    }
}

void write_file(const fs::path& path, std::string_view bytes) {
    PendingFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace retrofx
