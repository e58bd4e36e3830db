#pragma once

#include <functional>
#include <string>

#include "base/time.h"
#include "gl/context_cache.h"

namespace retrofx::preset {
struct Composition;
}

namespace retrofx::jobs {

/// The GL contexts and reporting callbacks that a job gets from its caller.
struct JobCallbacks {
    gl::ContextCache* contexts = nullptr;
    std::string device;  ///< The value of --device, or empty for the default.
    std::function<void(const std::string&)> on_warning;
    /// May throw to cancel the job.
    std::function<void(FrameIndex done, FrameIndex total)> on_progress;
    /// Labels the next stage of progress, in a job that renders more than once.
    std::function<void(const std::string&)> on_stage;
    /// Prints the report for --report -. If it throws, the previous outputs are restored.
    std::function<void(const std::string&)> print_report;

    /// Opens a device that can draw the composition. A job calls this after validating its request.
    const gl::Context& context_for(const preset::Composition& composition) const;
    /// The most recently opened context.
    const gl::Context& context() const { return contexts->current(); }
};

}  // namespace retrofx::jobs
