#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include <sys/stat.h>

namespace retrofx::jobs {

/// Identifies a file under any of its names: links, or another letter case on a case-insensitive
/// file system.
using FileId = std::pair<dev_t, ino_t>;

inline std::optional<FileId> id_of(const std::filesystem::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return FileId{status.st_dev, status.st_ino};
}

}  // namespace retrofx::jobs
