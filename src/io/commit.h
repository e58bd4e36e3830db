#pragma once

// Renames finished temporary files to their destinations as one all-or-nothing transaction.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string_view>

namespace retrofx {

/// Follows symbolic links, even dangling ones, to the file that a write to `path` would reach.
std::filesystem::path followed(const std::filesystem::path& path);

/// Throws the WorkError for an output that cannot be written.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::string_view why);

/// Throws if `path` exists and is not a regular file.
void refuse_irregular_file(const std::filesystem::path& path);

/// Overwrites a temporary file. Errors name `destination`.
void write_temporary(const std::filesystem::path& temporary,
                     const std::filesystem::path& destination, std::string_view bytes);

struct Move {
    std::filesystem::path temporary;
    std::filesystem::path destination;
};

/// Performs `count` renames. They come from a callback, since an image sequence may have millions.
/// All the temporary files must be on one file system. A replacement keeps the old file's
/// permissions and, if possible, its owner.
void move_into_place(std::size_t count, const std::function<Move(std::size_t)>& move);

/// Collects the renames that `commit` requests, flushes the files to disk, and then renames them.
/// If a rename or `announce` fails, every file is restored. Signals are blocked during the renames,
/// but not during `announce`, which may block on a pipe.
void commit_together(const std::function<void()>& commit,
                     const std::function<void()>& announce = {});

}  // namespace retrofx
