#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace retrofx::jobs {

/// Each file's name and SHA-256. A name is relative to `folder`, or for a file that was named by
/// an absolute path, such as an installed font, only its last part: so every clone gives the same.
/// What is not a regular file is left out.
using Digests = std::set<std::pair<std::string, std::string>>;
Digests digests_of(const std::set<std::filesystem::path>& files,
                   const std::filesystem::path& folder = {});

}  // namespace retrofx::jobs
