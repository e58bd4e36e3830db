#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// Seeded curves that swing smoothly and unevenly between -1 and 1. They are functions of time,
/// whatever the frame rate, and close under a loop.
class SmoothNoise {
public:
    /// `per_second` is about the most swings, there and back, that a curve makes in a second.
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
