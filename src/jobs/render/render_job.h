#pragma once

#include "jobs/job_callbacks.h"
#include "jobs/options/render_request.h"
#include "jobs/size_cap/fit_report.h"
#include "media/audio/tracks.h"
#include "render/frame_loop.h"

namespace retrofx::jobs {

/// What was written to one output.
struct RenderedOutput {
    media::Output output;
    FrameRange frames;  ///< Numbered as in the whole render.
    media::Written written;
    double fps = 0;              ///< The mean rate, if frames were dropped or merged.
    FrameIndex frame_count = 0;  ///< The frames stored, which may be fewer than `frames`.
    double seconds = 0;          ///< The duration, excluding `hold_seconds`.
    double hold_seconds = 0;
    std::vector<scene::Choice> choices;  ///< Every automatic choice that shaped this output.
    std::optional<size_cap::FitReport> fit;
    std::size_t stale_frames_removed = 0;
};

struct RenderResult {
    std::string preset;
    std::string renderer;
    Size size;
    Rational fps;
    FrameIndex frame_count = 0;  ///< The whole clip's frame count.
    std::vector<RenderedOutput> outputs;
    /// The tracks used from each audible input that has several.
    std::vector<media::AudioTracks> audio_tracks;
    render::Timings timings;
    /// The time to load the preset and open its inputs and the device.
    double seconds_to_start = 0;
    double seconds_taken = 0;
    std::vector<scene::Choice> choices;  ///< Those that all the outputs share.
    std::vector<std::string> warnings;
    std::vector<std::string> unanswered;  ///< Questions that no entry of a dialogue matched.
};

/// Renders the outputs without limits in one pass for each size and rate, then fits the others.
/// If it throws, no output has changed.
RenderResult run_render(const RenderRequest& request, const JobCallbacks& callbacks);

}  // namespace retrofx::jobs
