#pragma once

#include "gl/context_cache.h"
#include "jobs/batch/manifest/manifest.h"
#include "jobs/batch/outcome.h"

namespace retrofx::jobs::batch {

/// `reason` is pointed at the job's place in the manifest.
Outcome failure_of(const Job& job, std::string_view reason);

/// Finds only what a job reads, and whether it can be opened. Throws only Interrupted.
Outcome open_job(const Job& job);

/// Finds whether a job is up to date, stale, or cannot be opened. Throws only Interrupted.
Outcome inspect_job(const Job& job);

/// Takes a job's files from `folder` in place of rendering them. Throws only Interrupted.
Outcome collect_job(const Job& job, const Outcome& inspected, const std::filesystem::path& folder);

/// Renders one job after another, with one context and the programs that it has compiled.
class JobRenderer {
public:
    explicit JobRenderer(std::string device) : usual_device_(std::move(device)) {}

    /// The records get the recipe as it was inspected, so an input that has changed since leaves
    /// them stale. Throws only Interrupted.
    Outcome render(const Job& job, const Outcome& inspected);

private:
    std::string usual_device_;
    gl::ContextCache contexts_;
};

}  // namespace retrofx::jobs::batch
