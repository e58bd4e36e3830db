#pragma once

#include <vector>

#include "base/frame_times.h"
#include "graph/pre_roll.h"
#include "media/audio/audio.h"
#include "preset/preset.h"
#include "preset/source_timing.h"
#include "scene/scene.h"
#include "scene/size_rule.h"

namespace retrofx::preset {

/// All that a render needs, as plain data. Making one reads the inputs' headers, and needs no GL.
struct Composition {
    scene::Scene scene;
    graph::ImageId picture{};
    media::Audio audio;
    Size size;
    Rational fps;
    FrameIndex frame_count = 0;
    bool loops = false;
    FrameIndex fade_frames = 0;         ///< At a loop's end.
    Size grid;                          ///< The look's own pixels.
    std::vector<Timestamp> timestamps;  ///< Of the changes in animated inputs.
    SourceTiming source_timing;

    bool is_opaque() const { return scene.graph[picture].alpha_mode == graph::AlphaMode::Opaque; }

    /// For render::LoopOptions.
    graph::PreRoll pre_roll() const;
    FrameTimes times() const { return {fps, timestamps}; }
    double seconds() const { return times().start_seconds(frame_count); }
};

/// `resize` changes the size at which the preset is drawn, and nothing else about it.
Composition compose(const Preset& preset, const scene::SizeRule& resize = {});

}  // namespace retrofx::preset
