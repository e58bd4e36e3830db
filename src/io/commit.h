#pragma once

// Puts finished temporary files in their places: all of them, or none.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string_view>

namespace retrofx {

/// Where writing to `path` lands: a link is written through, even one to nothing yet.
std::filesystem::path followed(const std::filesystem::path& path);

/// Throws the WorkError for an output that cannot be written.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::string_view why);

/// Throws if a folder, a device or the like is at `path`.
void refuse_irregular_file(const std::filesystem::path& path);

/// Replaces the content of the temporary file that stands for `destination`.
void write_temporary(const std::filesystem::path& temporary,
                     const std::filesystem::path& destination, std::string_view bytes);

struct Move {
    std::filesystem::path temporary;
    std::filesystem::path destination;
};

/// Makes `count` moves, which are asked for one by one since a sequence may have millions. The
/// temporary files must all be on one file system. A file that is replaced hands on its permissions
/// and, if it can, its owner.
void move_into_place(std::size_t count, const std::function<Move(std::size_t)>& move);

/// Collects the moves that `commit` asks for, flushes their files to the disk, and then makes them.
/// If a move or `announce` fails, every file is put back as it was. Signals wait for the renames to
/// end, but not for `announce`, which may block on a pipe.
void commit_together(const std::function<void()>& commit,
                     const std::function<void()>& announce = {});

}  // namespace retrofx
