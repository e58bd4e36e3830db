#pragma once

#include <optional>
#include <vector>

#include "base/timestamp.h"
#include "scene/shown_footage.h"

namespace retrofx::preset {

/// Chooses a frame rate and timestamps that preserve every frame and delay of the animated inputs
/// (GIF, APNG, WebP). It is used only when the preset sets no frame rate.
class AnimationTiming {
public:
    /// `seconds` is the duration of the render, and `frame_count` is that duration in frames.
    AnimationTiming(const std::vector<scene::ShownFootage>& footage, Rational fps,
                    FrameIndex frame_count, double seconds);

    /// The smallest integer multiple of the frame rate at which no animation frame is dropped. An
    /// integer multiple avoids judder in other footage.
    int rate_multiple() const;

    /// The timestamps for FrameTimes, or none if the scene has no animation. `turn` is the frame at
    /// which a ping-pong loop reverses.
    std::vector<Timestamp> timestamps(std::optional<FrameIndex> turn) const;

private:
    struct Span {
        double start = 0;
        double end = 0;
    };

    struct Animation {
        media::FrameStarts changes;  ///< The start, each change of frame, and the end.
        bool is_sped_up = false;
        bool starts_midway = false;  ///< It starts partway through one of its frames.
        bool ends_early = false;
    };

    static Animation animation_of(const scene::ShownFootage& footage, double end);
    bool shows_every_frame(Rational fps) const;
    bool keeps_changes_apart(Rational fps) const;
    std::vector<Timestamp> one_way_timestamps() const;

    Rational fps_;
    FrameIndex frame_count_;
    double seconds_;
    std::vector<Animation> animations_;
    std::vector<Span> videos_;  ///< Constant-rate footage, which must not be retimed.
};

}  // namespace retrofx::preset
