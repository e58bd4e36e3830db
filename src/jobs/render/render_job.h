#pragma once

#include "jobs/job_callbacks.h"
#include "jobs/render/frame_choice.h"
#include "jobs/scene_request.h"
#include "jobs/size_cap/fit_report.h"
#include "jobs/size_cap/request.h"
#include "media/audio/tracks.h"
#include "render/frame_loop.h"

namespace retrofx::jobs {

struct RenderRequest {
    SceneRequest scene;
    std::vector<std::string> outputs;
    FrameChoice frames;
    std::optional<std::string> report;  ///< "-" is given to the runner to print.
    bool mute = false;
    size_cap::Request fit;
};

struct Delivered {
    media::Output output;
    FrameRange frames;  ///< Numbered as in the whole render.
    media::Written written;
    double fps = 0;              ///< The mean, if the file dropped or merged frames.
    FrameIndex frame_count = 0;  ///< In the file, which may hold fewer than `frames`.
    double seconds = 0;          ///< Without the hold.
    double hold_seconds = 0;
    std::optional<size_cap::FitReport> fit;
    std::size_t stale_frames_removed = 0;
};

struct RenderResult {
    std::string preset;
    std::string renderer;
    Size size;
    Rational fps;
    FrameIndex frame_count = 0;  ///< Of the whole clip.
    std::vector<Delivered> outputs;
    std::vector<media::AudioTracks> audio_tracks;  ///< Of the files heard that have several.
    render::Timings timings;
    double seconds_to_start = 0;  ///< Reading the preset, and opening its inputs and the device.
    double seconds_taken = 0;
    std::vector<std::string> warnings;
    std::vector<std::string> unanswered;  ///< Questions that no entry of a dialogue matched.
};

/// Renders once for the outputs that have no limits, and fits each other one by itself. If it
/// throws, no output has changed.
RenderResult run_render(const RenderRequest& request, const JobCallbacks& callbacks);

}  // namespace retrofx::jobs
