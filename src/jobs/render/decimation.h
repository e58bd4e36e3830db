#pragma once

#include "base/time.h"

namespace retrofx::jobs {

/// Lowers a frame rate by keeping evenly spaced frames. They equal those of the full rate, even if
/// the preset counts time in frames.
struct Decimation {
    Rational step{1};  ///< Kept frame N is the clip's frame N times this, rounded down.

    bool keeps_all() const { return step == Rational{1}; }

    Rational rate(Rational fps) const { return reduced({fps.num * step.den, fps.den * step.num}); }

    /// How many of the frames before `frame` are kept.
    FrameIndex kept_before(FrameIndex frame) const {
        return (frame * step.den + step.num - 1) / step.num;
    }

    /// The kept frames of a range, numbered at the reduced rate.
    FrameRange kept(FrameRange frames) const {
        return {kept_before(frames.begin), kept_before(frames.end)};
    }

    /// A kept frame's number in the clip.
    FrameIndex in_clip(FrameIndex kept_frame) const { return kept_frame * step.num / step.den; }

    bool operator==(const Decimation&) const = default;
};

}  // namespace retrofx::jobs
