#pragma once

#include "gl/context_cache.h"
#include "jobs/batch/manifest/manifest.h"
#include "jobs/batch/outcome.h"

namespace retrofx::jobs::batch {

/// A failed outcome, with `reason` located in the manifest.
Outcome failure_of(const ManifestJob& job, std::string_view reason);

/// Opens a job to list its inputs, without checking its records. Throws only Interrupted.
Outcome open_job(const ManifestJob& job);

/// Determines whether a job is up to date, stale, or cannot be opened. Throws only Interrupted.
Outcome inspect_job(const ManifestJob& job);

/// Copies a job's files from `folder` instead of rendering them. Throws only Interrupted.
Outcome collect_job(const ManifestJob& job, const Outcome& inspected,
                    const std::filesystem::path& folder);

/// Renders jobs one after another, reusing the GL context and its compiled programs.
class JobRenderer {
public:
    explicit JobRenderer(std::string device) : default_device_(std::move(device)) {}

    /// The records store the recipe from the inspection, so an input that has changed since then
    /// makes them stale. Throws only Interrupted.
    Outcome render(const ManifestJob& job, const Outcome& inspected);

private:
    std::string default_device_;
    gl::ContextCache contexts_;
};

}  // namespace retrofx::jobs::batch
