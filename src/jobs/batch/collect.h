#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/batch/manifest/manifest.h"
#include "jobs/batch/outcome.h"

namespace retrofx::jobs::batch {

/// Copies a job's files from `folder`, a copy of the manifest's folder, and returns warnings. It
/// replaces only files that a render would replace. If the copies are not up to date for `recipe`,
/// it throws InputError and changes nothing.
std::vector<std::string> collect_files(const ManifestJob& job, const json::Value& recipe,
                                       const std::filesystem::path& folder);

}  // namespace retrofx::jobs::batch
