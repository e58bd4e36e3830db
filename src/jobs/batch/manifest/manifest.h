#pragma once

#include <vector>

#include "jobs/render/render_job.h"

namespace retrofx::jobs::batch {

/// One render, after patterns and matrices are spelt out.
struct Job {
    std::string name;
    json::Location location;
    std::size_t entry = 0;  ///< Which of the manifest's "jobs" it comes from.
    bool is_match = false;  ///< A pattern found its input.
    RenderRequest request;
    std::string device;
};

/// Checks a manifest's keys, and gives its jobs in an order that is the same on every machine.
/// The working folder must be the manifest's. Throws InputError.
std::vector<Job> read_manifest(const json::Value& manifest);

}  // namespace retrofx::jobs::batch
