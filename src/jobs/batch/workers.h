#pragma once

#include <functional>
#include <string>

namespace retrofx::jobs::batch {

struct WorkerTasks {
    std::size_t count = 0;
    /// Runs one task in a worker, and returns a single line. The worker's memory persists between
    /// its tasks.
    std::function<std::string(std::size_t)> work;
    /// These are called in the parent process as each task ends.
    std::function<void(std::size_t, const std::string& result)> on_result;
    std::function<void(std::size_t, const std::string& cause)> on_crash;
};

/// Runs the tasks in forked processes. Each needs its own GL context, and a driver crash in one job
/// must not end the others. The caller must have no other threads and no GL context.
void run_in_workers(const WorkerTasks& tasks, std::size_t max_workers);

}  // namespace retrofx::jobs::batch
