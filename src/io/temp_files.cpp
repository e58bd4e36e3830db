#include "io/temp_files.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <map>
#include <mutex>
#include <random>
#include <utility>

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/pending_file.h"
#include "io/root.h"

namespace retrofx {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryStart = ".retrofx-";
constexpr std::string_view kTemporaryEnd = ".tmp";

/// Creation is retried, since another process may remove a new folder or a file not yet locked.
constexpr int kMaxTries = 20;

/// The wait for SignalBlocks times out, since one may be waiting on a thread that crashed.
constexpr int kLongestWaitMilliseconds = 30'000;

/// An output folder. A signal handler may read the list of these at any time, so it is append-only
/// and never freed.
struct Folder {
    std::string path;
    pid_t owner = 0;         ///< A forked worker inherits its parent's list.
    std::string name_start;  ///< The prefix of the owner's temporary files.
    const Folder* older = nullptr;
    std::atomic<bool> is_new{false};
    bool is_swept = false;
};

std::atomic<const Folder*> newest_folder{nullptr};
std::mutex folders_mutex;

std::atomic<bool> is_exiting{false};
std::atomic<int> signal_block_count{0};
thread_local int own_signal_block_count = 0;

/// `folders_mutex` must be held.
Folder& record_of(const fs::path& folder) {
    static std::map<std::pair<pid_t, std::string>, Folder*> by_path;
    // Containers that share a folder often have the same process IDs.
    static const unsigned token = std::random_device()();
    const std::string path = resolved(folder);
    Folder*& record = by_path[{::getpid(), path}];
    if (record == nullptr) {
        record = new Folder{path, ::getpid(),
                            fmt::format("{}{}-{:x}-", kTemporaryStart, ::getpid(), token),
                            newest_folder};
        newest_folder = record;
    }
    return *record;
}

/// Records missing folders from the top down, so that the list has each before its parent.
void note_missing(const fs::path& folder) {
    fs::path walked;
    for (const fs::path& step : folder) {
        walked /= step;
        std::error_code missing;
        if (!exists(symlink_status(walked, missing))) record_of(walked).is_new = true;
    }
}

/// Returns -1, with errno set, if it fails.
int create_locked(const fs::path& file) {
    const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return -1;
    ::flock(descriptor, LOCK_EX);
    if (::access(file.c_str(), F_OK) == 0) return descriptor;
    ::close(descriptor);
    errno = ENOENT;
    return -1;
}

/// Only the lock shows whether a file is in use: a process ID may be reused, or be from another
/// machine. The frames of an image sequence share the lock of the file whose name they extend.
void remove_if_abandoned(const fs::path& file) {
    const std::string name = file.filename();
    const std::size_t end = name.find(kTemporaryEnd);
    if (!name.starts_with(kTemporaryStart) || end == std::string::npos ||
        name.find_first_not_of("0123456789abcdef-", kTemporaryStart.size()) != end) {
        return;
    }
    const fs::path holder = file.parent_path() / name.substr(0, end + kTemporaryEnd.size());
    const int lock = ::open(holder.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (lock < 0 ? errno == ENOENT : ::flock(lock, LOCK_SH | LOCK_NB) == 0) ::unlink(file.c_str());
    if (lock >= 0) ::close(lock);
}

/// Uses raw system calls, since opendir() allocates and is not async-signal-safe.
void remove_own_files(const Folder& folder) {
    const int listing = ::open(folder.path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (listing < 0) return;
    std::array<dirent64, 16> block{};
    const auto* const bytes = reinterpret_cast<const char*>(block.data());
    for (ssize_t size = 0;
         (size = ::getdents64(listing, block.data(), sizeof(block) - sizeof(dirent64))) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(bytes + at);
            if (std::string_view(entry->d_name).starts_with(folder.name_start)) {
                ::unlinkat(listing, entry->d_name, 0);
            }
            at += entry->d_reclen;
        }
    }
    ::close(listing);
}

}  // namespace

void remove_abandoned_files(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        remove_if_abandoned(entry->path());
    }
}

namespace temp_files {

Temporary make_temporary(const fs::path& folder) {
    const SignalBlock signal_block;
    const std::scoped_lock lock(folders_mutex);
    note_missing(folder);
    Folder& record = record_of(folder);
    if (!std::exchange(record.is_swept, true)) remove_abandoned_files(record.path);

    static unsigned serial = 0;
    for (int tries = 1;; ++tries) {
        std::error_code error;
        if (!folder.empty()) fs::create_directories(folder, error);
        if (!error) {
            fs::path path =
                folder / fmt::format("{}{}{}", record.name_start, serial++, kTemporaryEnd);
            const int descriptor = create_locked(path);
            if (descriptor >= 0) return {std::move(path), descriptor};
            error.assign(errno, std::generic_category());
        }
        if (error != std::errc::no_such_file_or_directory || tries == kMaxTries) {
            throw std::system_error(error);
        }
    }
}

int open_unnamed() {
    const char* folder = std::getenv("TMPDIR");
    std::string name = fs::path(folder != nullptr ? folder : "/tmp") / "retrofx-XXXXXX";
    const SignalBlock signal_block;
    const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor >= 0) ::unlink(name.c_str());
    return descriptor;
}

void note_missing_folders(const fs::path& folder) {
    const std::scoped_lock lock(folders_mutex);
    note_missing(folder);
}

void remove_new_folders(const fs::path& folder) noexcept try {
    const SignalBlock signal_block;
    const std::scoped_lock lock(folders_mutex);
    for (fs::path each = resolved(folder); each.has_relative_path(); each = each.parent_path()) {
        Folder& record = record_of(each);
        if (!record.is_new || (::rmdir(each.c_str()) != 0 && errno == ENOTEMPTY)) return;
        record.is_new = false;
    }
} catch (const std::exception&) {
    return;  // Out of memory: remove_before_exit() cleans up instead.
}

void remove_before_exit() noexcept {
    is_exiting = true;
    for (int waited = 0;
         signal_block_count > own_signal_block_count && waited < kLongestWaitMilliseconds;
         ++waited) {
        ::poll(nullptr, 0, 1);
    }
    for (const Folder* folder = newest_folder; folder != nullptr; folder = folder->older) {
        if (folder->owner != ::getpid()) continue;
        remove_own_files(*folder);
        if (folder->is_new) ::rmdir(folder->path.c_str());
    }
}

void remove_and_raise(int signal) noexcept {
    remove_before_exit();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

SignalBlock::SignalBlock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &blocked_before_);
    ++signal_block_count;
    if (own_signal_block_count++ > 0 || !is_exiting) return;
    --signal_block_count;
    while (true) ::pause();
}

SignalBlock::~SignalBlock() {
    --own_signal_block_count;
    --signal_block_count;
    pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
}

}  // namespace temp_files
}  // namespace retrofx
