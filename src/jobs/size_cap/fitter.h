#pragma once

#include <memory>

#include "jobs/job_callbacks.h"
#include "jobs/scene_request.h"
#include "jobs/size_cap/fit_report.h"
#include "render/frame_loop.h"

namespace retrofx::jobs::fit {

/// What the fitted outputs of one render share.
struct Job {
    const SceneRequest& scene;
    const preset::Preset& preset;
    const preset::Composition& composition;  ///< As it was asked for.
    const media::SinkSettings& settings;
    const Runner& runner;
};

struct Fitted {
    std::unique_ptr<media::FrameSink> sink;  ///< Finished, and not committed.
    media::Written written;
    Account account;
    render::Timings timings;  ///< Of every trial.
};

/// Needs no GL. Throws InputError if no render could keep within the limits, bytes aside.
Brief brief_for(const Job& job, const media::Output& output, FrameRange frames,
                const Limits& limits);

/// Draws and encodes as often as the search needs. Throws WorkError if nothing fits.
Fitted fit_output(const Job& job, const media::Output& output, const Brief& brief);

}  // namespace retrofx::jobs::fit
