#include "io/commit.h"

#include <cerrno>
#include <cstdio>
#include <vector>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "io/temp_files.h"

namespace retrofx {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;  // Linux's limit on nested symbolic links.

/// Each fsync() waits for the disk, so more files than this are flushed with one syncfs(). That
/// also waits for other programs' writes, so it is not used for only a few files.
constexpr std::size_t kMaxFsyncs = 16;

/// The renames requested by one call of move_into_place().
struct Moves {
    std::size_t count = 0;
    std::function<Move(std::size_t)> move;
    std::vector<bool> replaced;  ///< For each completed rename, whether it replaced a file.
};

thread_local std::vector<Moves>* journal = nullptr;

/// `sync` is fsync() or syncfs(). Both fail with EINVAL if the file system cannot flush.
void flush(const Move& move, int (*sync)(int)) {
    const int file = ::open(move.temporary.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) fail_to_write(move.destination, system_message(errno));
    const int cause = sync(file) == 0 ? 0 : errno;
    ::close(file);
    if (cause != 0 && cause != EINVAL) fail_to_write(move.destination, system_message(cause));
}

/// Without a flush, a power cut can keep the rename but lose the data, leaving neither version.
void flush(const Moves& moves) {
    if (moves.count > kMaxFsyncs) return flush(moves.move(0), ::syncfs);
    for (std::size_t i = 0; i < moves.count; ++i) flush(moves.move(i), ::fsync);
}

/// The name of a backup hard link to the replaced file, so that the destination always exists. On a
/// file system without hard links, the replacement cannot be undone.
std::string backup_name(const Move& move) {
    return move.temporary.string() + ".old";
}

/// Renames one file into place. Returns whether it replaced a file.
bool make(const Move& move) {
    const char* const temporary = move.temporary.c_str();
    const char* const destination = move.destination.c_str();
    const std::string backup = backup_name(move);
    struct stat old {};
    const bool replaces = ::lstat(destination, &old) == 0;
    if (replaces && S_ISREG(old.st_mode)) {
        // Only root may change a file's owner. Other users can still preserve its group.
        [[maybe_unused]] const bool is_owned_as_before =
            ::chown(temporary, old.st_uid, old.st_gid) == 0 ||
            ::chown(temporary, -1, old.st_gid) == 0;
        ::chmod(temporary, old.st_mode & ACCESSPERMS);
    }
    [[maybe_unused]] const bool has_backup = replaces && ::link(destination, backup.c_str()) == 0;
    if (::rename(temporary, destination) == 0) return replaces;
    const int cause = errno;
    ::unlink(backup.c_str());
    fail_to_write(move.destination, system_message(cause));
}

void undo(const Moves& moves) {
    for (std::size_t i = 0; i < moves.replaced.size(); ++i) {
        const Move move = moves.move(i);
        if (moves.replaced[i]) {
            ::rename(backup_name(move).c_str(), move.destination.c_str());
        } else {
            ::unlink(move.destination.c_str());
        }
    }
}

void remove_backups(const Moves& moves) {
    for (std::size_t i = 0; i < moves.replaced.size(); ++i) {
        if (moves.replaced[i]) ::unlink(backup_name(moves.move(i)).c_str());
    }
}

std::vector<Moves> collect_moves(const std::function<void()>& commit) {
    expect(journal == nullptr, "one commit at a time");
    std::vector<Moves> all;
    journal = &all;
    try {
        commit();
    } catch (...) {
        journal = nullptr;
        throw;
    }
    journal = nullptr;
    return all;
}

/// Runs `step`, and rolls back every completed rename if it throws.
void or_undo(const std::vector<Moves>& all, const std::function<void()>& step) {
    try {
        step();
    } catch (...) {
        const temp_files::SignalBlock signal_block;
        for (const Moves& moves : all) undo(moves);
        throw;
    }
}

}  // namespace

fs::path followed(const fs::path& path) {
    fs::path target = path;
    for (int links = 0; links <= kMaxLinks; ++links) {
        std::error_code no_link;
        const fs::path next = fs::read_symlink(target, no_link);
        if (no_link) return target;
        target = target.parent_path() / next;
    }
    fail_to_write(path, system_message(ELOOP));
}

void fail_to_write(const fs::path& path, std::string_view why) {
    throw WorkError(fmt::format("cannot write {}: {}", quote(path.string()), why));
}

void refuse_irregular_file(const fs::path& path) {
    std::error_code missing;
    const fs::file_status status = fs::status(path, missing);
    if (exists(status) && !is_regular_file(status)) fail_to_write(path, "it is not a regular file");
}

void write_temporary(const fs::path& temporary, const fs::path& destination,
                     std::string_view bytes) {
    const temp_files::SignalBlock signal_block;
    std::FILE* file = std::fopen(temporary.c_str(), "wb");
    if (file == nullptr) fail_to_write(destination, system_message(errno));
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int write_error = errno;
    if (std::fclose(file) != 0) fail_to_write(destination, system_message(errno));
    if (!whole) fail_to_write(destination, system_message(write_error));
}

void move_into_place(std::size_t count, const std::function<Move(std::size_t)>& move) {
    if (journal == nullptr) return commit_together([&] { move_into_place(count, move); });
    journal->push_back({count, move});
}

void commit_together(const std::function<void()>& commit, const std::function<void()>& announce) {
    std::vector<Moves> all = collect_moves(commit);
    for (const Moves& moves : all) flush(moves);
    stop_if_interrupted();
    {
        const temp_files::SignalBlock signal_block;
        or_undo(all, [&] {
            for (auto& [count, move, replaced] : all) {
                replaced.reserve(count);
                while (replaced.size() < count) replaced.push_back(make(move(replaced.size())));
            }
        });
    }
    if (announce) or_undo(all, announce);
    for (const Moves& moves : all) remove_backups(moves);
}

}  // namespace retrofx
