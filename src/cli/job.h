#pragma once

#include "cli/root_flag.h"
#include "jobs/job_callbacks.h"

namespace retrofx::cli {

/// The flags that control how `render` and `sheet` run.
struct JobOptions {
    RootFlag root;
    bool watches = false;
    bool quiet = false;
};

std::vector<Argument> job_arguments(JobOptions& options);

/// Does the work, and returns summary lines, which -q suppresses.
using JobFunction = std::function<std::vector<std::string>(const jobs::JobCallbacks&)>;

/// Runs the job once or, with --watch, after each change to its inputs until it is interrupted.
Status run_job(const JobOptions& options, const std::string& device, const JobFunction& job);

}  // namespace retrofx::cli
