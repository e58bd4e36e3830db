#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// Smooth random curves between -1 and 1. They depend on time and seed but not on the frame rate,
/// and loop seamlessly.
class SmoothNoise {
public:
    /// `per_second` is the approximate maximum frequency, in Hz.
    SmoothNoise(const Clock& clock, const graph::Signal& per_second, Seed seed);

    /// Each `curve` is independent of the others.
    double at(FrameIndex frame, int curve) const;
    graph::Signal signal(int curve) const;

private:
    graph::Signal cycles_;
    Seed seed_;
    std::int64_t knots_in_loop_;  ///< 0 if there is no loop.
};

}  // namespace retrofx::effects
