#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace retrofx::jobs {

/// The regular files among the paths of an InputLog, which also has sequences and missing files.
std::set<std::filesystem::path> files_among(std::set<std::filesystem::path> paths);

/// Its SHA-256, worked out again only if it has changed: many jobs may read one long video.
const std::string& digest_of_file(const std::filesystem::path& file);

/// Each file's name and digest. A name is relative to the working folder, so that every clone gives
/// the same. A file in another tree of the system, such as an installed font, has its own name and
/// a digest of its path. What is not a regular file is left out.
using Digests = std::set<std::pair<std::string, std::string>>;
Digests digests_of(const std::set<std::filesystem::path>& files,
                   const std::filesystem::path& folder);

}  // namespace retrofx::jobs
