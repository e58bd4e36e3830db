#pragma once

#include "cli/root_flag.h"
#include "jobs/job_callbacks.h"

namespace retrofx::cli {

/// The flags of every command that draws.
struct JobOptions {
    RootFlag root;
    bool watches = false;
    bool quiet = false;
};

std::vector<Argument> job_arguments(JobOptions& options);

/// Returns the lines of its summary, which -q leaves out.
using JobFunction = std::function<std::vector<std::string>(const jobs::JobCallbacks&)>;

/// Runs the job once or, under --watch, again at each change until it is interrupted.
Status run_job(const JobOptions& options, const std::string& device, const JobFunction& job);

}  // namespace retrofx::cli
