#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/batch/manifest/manifest.h"
#include "jobs/batch/outcome.h"

namespace retrofx::jobs::batch {

/// Copies a job's files from `folder`, which stands for the manifest's, by the rule that a render
/// replaces files by. Returns warnings. Throws InputError unless those files are up to date for
/// `recipe`; nothing has changed then.
std::vector<std::string> collect_files(const Job& job, const json::Value& recipe,
                                       const std::filesystem::path& folder);

}  // namespace retrofx::jobs::batch
