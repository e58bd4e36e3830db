#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace retrofx::jobs {

/// Filters the paths of an InputLog, which include sequences and missing files, to regular files.
std::set<std::filesystem::path> files_among(std::set<std::filesystem::path> paths);

/// A file's SHA-256. It is cached by path, size and modification time, because many jobs may read
/// one long video.
const std::string& digest_of_file(const std::filesystem::path& file);

/// The name and SHA-256 of each regular file. Names are relative to `folder`, so that they are the
/// same in every clone. A file under another top-level directory, such as an installed font, is
/// named by its base name and a hash of its path.
using Digests = std::set<std::pair<std::string, std::string>>;
Digests digests_of(const std::set<std::filesystem::path>& files,
                   const std::filesystem::path& folder);

}  // namespace retrofx::jobs
