#pragma once

#include <functional>
#include <string>

#include "base/time.h"
#include "gl/context_cache.h"

namespace retrofx::preset {
struct Composition;
}

namespace retrofx::jobs {

/// What a job needs from whoever runs it.
struct JobCallbacks {
    gl::ContextCache* contexts = nullptr;
    std::string device;  ///< As --device names it, or empty.
    std::function<void(const std::string&)> on_warning;
    std::function<void(FrameIndex done, FrameIndex total)> on_progress;  ///< May throw, to stop.
    /// A few words on the work whose progress comes next, in a job that draws more than once.
    std::function<void(const std::string&)> on_stage;
    /// For the report named "-". If it throws, the old outputs are put back.
    std::function<void(const std::string&)> print_report;

    /// Opens a device that can draw all its frames. A job calls this once its request is sound.
    const gl::Context& context_for(const preset::Composition& composition) const;
    /// The one that was opened last.
    const gl::Context& context() const { return contexts->current(); }
};

}  // namespace retrofx::jobs
