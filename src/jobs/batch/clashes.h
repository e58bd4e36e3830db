#pragma once

// Jobs run in any order and on any machine, so none may touch another's files.

#include "jobs/batch/manifest.h"

namespace retrofx::jobs::batch {

/// A pattern such as "*.png" beside the output "{input}-crt.png" also matches what the last batch
/// wrote. That is told by its record from a file of the user's, which must not be replaced.
void drop_jobs_on_own_outputs(std::vector<Job>& jobs);

/// Throws for a file that two jobs write, that one writes and another reads, or outside the root.
void refuse_clashes(const std::vector<Job>& jobs);

/// Throws if writing `path` would replace a file that a job names.
void refuse_to_replace(const std::vector<Job>& jobs, const std::filesystem::path& path);

}  // namespace retrofx::jobs::batch
