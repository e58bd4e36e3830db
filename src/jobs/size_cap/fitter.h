#pragma once

#include <memory>

#include "jobs/job_callbacks.h"
#include "jobs/scene_request.h"
#include "jobs/size_cap/fit_report.h"
#include "render/frame_loop.h"

namespace retrofx::jobs::size_cap {

/// The inputs that all fitted outputs of one render share.
struct FitInputs {
    const SceneRequest& scene;
    const preset::Preset& preset;
    const preset::Composition& composition;  ///< At the requested size.
    const media::SinkSettings& settings;
    const JobCallbacks& callbacks;
};

struct Fitted {
    std::unique_ptr<media::FrameSink> sink;  ///< Finished, but not yet committed.
    media::Written written;
    FitReport fit_report;
    render::Timings timings;  ///< Summed over all trials.
};

/// Needs no GL context. Throws InputError if no render could meet the limits other than bytes.
Constraints constraints_for(const FitInputs& job, const media::Output& output, FrameRange frames,
                            const Limits& limits);

/// Renders and encodes as often as the search needs. Throws WorkError if nothing fits.
Fitted fit_output(const FitInputs& job, const media::Output& output,
                  const Constraints& constraints);

}  // namespace retrofx::jobs::size_cap
