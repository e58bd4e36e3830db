#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "jobs/batch/manifest/manifest.h"

namespace retrofx::jobs::batch {

/// The existing files that a job which cannot be opened may read once it is mended. Its preset may
/// not even parse, so this takes every word that names a file, in the job's keys, in the files that
/// it got as far as reading, and in the text files that those name. It may give too many.
std::set<std::filesystem::path> files_mentioned_by(const Job& job,
                                                   const std::vector<std::string>& reads);

}  // namespace retrofx::jobs::batch
