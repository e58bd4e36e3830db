#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace retrofx::jobs {

/// Each file's name and SHA-256. A name is relative to `folder`, so that every clone gives the
/// same. A file in another tree of the system, such as an installed font, has its own name and a
/// digest of its path. What is not a regular file is left out.
using Digests = std::set<std::pair<std::string, std::string>>;
Digests digests_of(const std::set<std::filesystem::path>& files,
                   const std::filesystem::path& folder = {});

}  // namespace retrofx::jobs
