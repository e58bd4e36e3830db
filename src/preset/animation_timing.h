#pragma once

#include <optional>
#include <vector>

#include "base/timestamp.h"
#include "scene/shown_footage.h"

namespace retrofx::preset {

/// Keeps the frames and the delays of a scene's animated inputs, in a render with no stated rate.
class AnimationTiming {
public:
    /// The footage was placed in a render that lasts `seconds`, rounded to `frame_count` frames.
    AnimationTiming(const std::vector<scene::ShownFootage>& footage, Rational fps,
                    FrameIndex frame_count, double seconds);

    /// The smallest whole number by which to multiply the rate, so that no frame of an animation
    /// is skipped. A whole multiple keeps the motion of other footage even.
    int rate_multiple() const;

    /// For FrameTimes; empty if the scene has no animation. A loop that bounces gives its `turn`.
    std::vector<Timestamp> timestamps(std::optional<FrameIndex> turn) const;

private:
    struct Span {
        double start = 0;
        double end = 0;
    };

    struct Animation {
        media::FrameStarts changes;  ///< When it appears, each time that it changes, and its end.
        bool is_sped_up = false;
        bool starts_midway = false;  ///< Through a frame.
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
    std::vector<Span> videos_;  ///< Footage with a constant rate, whose frames must not move.
};

}  // namespace retrofx::preset
