#pragma once

#include <functional>
#include <vector>

#include "gl/context.h"
#include "graph/plan.h"
#include "graph/pre_roll.h"
#include "media/write/sink.h"
#include "render/device_profile.h"
#include "render/flash/flash_check.h"
#include "render/timings.h"

namespace retrofx::render {

struct Target {
    media::FrameSink* sink = nullptr;
    FrameRange frames;
    bool takes_yuv420 = false;
    std::optional<FlashRules> flashes;  ///< If set, flashes are checked and added to the warnings.
};

struct LoopOptions {
    graph::Fusing fusing = graph::Fusing::On;
    std::function<void(FrameIndex done, FrameIndex total)> on_progress;
    graph::PreRoll pre_roll;
    Rational step{1};  ///< A target's frame N is the graph's frame N times this, rounded down.
    std::optional<DeviceProfile> profile;  ///< Overrides the device's default profile.
};

struct Rendered {
    std::vector<media::Written> written;  ///< For each target.
    Timings timings;
};

/// Renders frames to every target, with decoding, drawing and encoding pipelined on separate
/// threads. It finishes every sink, but does not commit them.
Rendered render_frames(const gl::Context& context, graph::Graph graph, graph::ImageId picture,
                       const std::vector<Target>& targets, const LoopOptions& options);

}  // namespace retrofx::render
