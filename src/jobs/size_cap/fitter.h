#pragma once

#include <memory>

#include "jobs/render/page_defaults.h"
#include "jobs/size_cap/fit_report.h"
#include "render/frame_loop.h"

namespace retrofx::jobs::size_cap {

struct Fitted {
    std::unique_ptr<media::FrameSink> sink;  ///< Finished, but not yet committed.
    media::Written written;
    FitReport fit_report;
    std::vector<scene::Choice> choices;  ///< Those of the composition that was kept.
    render::Timings timings;             ///< Summed over all trials.
};

/// Needs no GL context. Throws InputError if no render could meet the limits other than bytes.
Constraints constraints_for(const RenderInputs& job, const media::Output& output, FrameRange frames,
                            const OutputDefaults& defaults, const Limits& limits);

/// Renders and encodes as often as the search needs. Throws WorkError if nothing fits.
Fitted fit_output(const RenderInputs& job, const media::Output& output,
                  const Constraints& constraints);

}  // namespace retrofx::jobs::size_cap
