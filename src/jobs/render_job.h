#pragma once

#include "jobs/frame_choice.h"
#include "jobs/runner.h"
#include "jobs/scene_request.h"
#include "render/frame_loop.h"

namespace retrofx::jobs {

struct RenderRequest {
    SceneRequest scene;
    std::vector<std::string> outputs;
    FrameChoice frames;
    std::optional<std::string> report;  ///< "-" is left for the caller to print.
    bool mute = false;
};

struct Delivered {
    media::Output output;
    FrameRange frames;
    media::Written written;
};

struct RenderResult {
    std::string preset;
    std::string renderer;
    Size size;
    Rational fps;
    FrameIndex frame_count = 0;  ///< Of the whole clip.
    std::vector<Delivered> outputs;
    render::Timings timings;
    double seconds_taken = 0;
    std::vector<std::string> warnings;
    std::vector<std::string> unanswered;  ///< Questions that no entry of a dialogue matched.
};

/// Renders once, to every output. If it throws, no output has changed.
RenderResult run_render(const RenderRequest& request, const Runner& runner);

}  // namespace retrofx::jobs
