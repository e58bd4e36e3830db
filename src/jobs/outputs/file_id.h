#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include <sys/stat.h>

namespace retrofx::jobs {

/// The same for every name of a file: its links, and other capitals where those do not count.
using FileId = std::pair<dev_t, ino_t>;

inline std::optional<FileId> id_of(const std::filesystem::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return FileId{status.st_dev, status.st_ino};
}

}  // namespace retrofx::jobs
