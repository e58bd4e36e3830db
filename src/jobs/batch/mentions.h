#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "jobs/batch/manifest/manifest.h"

namespace retrofx::jobs::batch {

/// The existing files that a broken job might read once it is fixed. Its preset may not even parse,
/// so this collects every word that names a file: in the job's keys, in the files that it read
/// before failing, and in the text files that those name. It may overestimate.
std::set<std::filesystem::path> files_mentioned_by(const ManifestJob& job,
                                                   const std::vector<std::string>& reads);

}  // namespace retrofx::jobs::batch
