#pragma once

#include <functional>
#include <string>

#include "base/time.h"
#include "gl/context.h"

namespace retrofx::jobs {

/// What a job needs from whoever runs it.
struct Runner {
    std::function<const gl::Context&()> context;  ///< Asked for only once the request is sound.
    std::function<void(const std::string&)> on_warning;
    std::function<void(FrameIndex done, FrameIndex total)> on_progress;  ///< May throw, to stop.
    /// A few words on the work whose progress comes next, in a job that draws more than once.
    std::function<void(const std::string&)> on_stage;
    /// For the report named "-". If it throws, the old outputs are put back.
    std::function<void(const std::string&)> print_report;
};

}  // namespace retrofx::jobs
