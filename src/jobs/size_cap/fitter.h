#pragma once

#include <memory>

#include "jobs/job_callbacks.h"
#include "jobs/scene_request.h"
#include "jobs/size_cap/fit_report.h"
#include "render/frame_loop.h"

namespace retrofx::jobs::size_cap {

/// What the fitted outputs of one render share.
struct FitInputs {
    const SceneRequest& scene;
    const preset::Preset& preset;
    const preset::Composition& composition;  ///< As it was asked for.
    const media::SinkSettings& settings;
    const JobCallbacks& callbacks;
};

struct Fitted {
    std::unique_ptr<media::FrameSink> sink;  ///< Finished, and not committed.
    media::Written written;
    FitReport fit_report;
    render::Timings timings;  ///< Of every trial.
};

/// Needs no GL. Throws InputError if no render could keep within the limits, bytes aside.
Constraints constraints_for(const FitInputs& job, const media::Output& output, FrameRange frames,
                            const Limits& limits);

/// Draws and encodes as often as the search needs. Throws WorkError if nothing fits.
Fitted fit_output(const FitInputs& job, const media::Output& output,
                  const Constraints& constraints);

}  // namespace retrofx::jobs::size_cap
