#pragma once

#include <memory>
#include <vector>

#include "base/frame_times.h"
#include "graph/pre_roll.h"
#include "media/audio/audio.h"
#include "preset/preset.h"
#include "preset/source_timing.h"
#include "scene/scene.h"
#include "scene/size_rule.h"

namespace retrofx::preset {

/// A preset compiled to plain data: the graph, audio, size and timing of a render. Building one
/// reads the inputs' headers but needs no GL context.
struct Composition {
    scene::Scene scene;
    graph::ImageId picture{};
    media::Audio audio;
    Size size;
    Rational fps;
    FrameIndex frame_count = 0;
    bool loops = false;
    FrameIndex fade_frames = 0;         ///< The length of a loop's crossfade.
    Size grid;                          ///< The size of the pixel grid that effects work on.
    std::vector<Timestamp> timestamps;  ///< When the animated inputs change frame.
    SourceTiming source_timing;
    std::shared_ptr<analysis::Analysis> analysis;  ///< Null unless the source is footage.
    /// Whether the size is "auto" or a video's own, rather than one that was asked for.
    bool has_default_size = false;
    bool has_video_rate = false;  ///< The rate is a video's own.
    /// Whether `grid` is the footage's own pixels, which nothing has checked for enlarged pixel
    /// art.
    bool may_hide_grid = false;

    bool is_opaque() const { return scene.graph[picture].alpha_mode == graph::AlphaMode::Opaque; }

    /// The pre-roll that fills feedback effects, for render::LoopOptions.
    graph::PreRoll pre_roll() const;
    FrameTimes times() const { return {fps, timestamps}; }
    double seconds() const { return times().start_seconds(frame_count); }
};

/// `resize` changes only the output size at which the preset is drawn.
Composition compose(const Preset& preset, const scene::SizeRule& resize = {});

}  // namespace retrofx::preset
