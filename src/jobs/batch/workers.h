#pragma once

#include <functional>
#include <string>

namespace retrofx::jobs::batch {

struct Errands {
    std::size_t count = 0;
    /// Called in a worker, whose changes to memory last until its next errand. An answer is one
    /// line.
    std::function<std::string(std::size_t)> work;
    /// These two are called in the caller's process, as errands end.
    std::function<void(std::size_t, const std::string& answer)> on_answer;
    std::function<void(std::size_t, const std::string& cause)> on_death;
};

/// Workers are processes, as each needs a GL context of its own, and a driver that crashes on one
/// job must spare the rest. The caller must have no other thread, and no context.
void run_errands(const Errands& errands, std::size_t max_workers);

}  // namespace retrofx::jobs::batch
