#pragma once

#include <optional>

#include "graph/signal.h"
#include "param/moving.h"

namespace retrofx::effects {

/// Time as one chain sees it. A layer or a clip has a clock that starts when it does.
struct Clock {
    Rational fps;
    FrameRange frames;  ///< Those of the whole render in which the chain shows.
    double start = 0;   ///< Seconds into the whole render.
    double duration = 0;
    std::optional<double> loop_seconds;  ///< The whole render's length, if it loops.
    Seed seed = 0;                       ///< The preset's, for noise() in expressions.

    double seconds_at(FrameIndex frame) const;
    param::Moment moment_at(FrameIndex frame) const;

    /// The clock of what shows from `from` until `until` seconds on this one.
    Clock between(double from, double until) const;

    /// The same from a time to the end, and beyond it while this one still shows.
    Clock from(double seconds) const;

    graph::Signal seconds() const;
    graph::Signal signal(const param::Moving& moving) const;

    /// The count of cycles so far at a rate, which may itself move. In a loop the rate bends to
    /// give a whole count, and at least one.
    graph::Signal cycles(const graph::Signal& per_second) const;

    /// The most that a signal's first number reaches.
    double largest(const graph::Signal& signal) const;
};

}  // namespace retrofx::effects
