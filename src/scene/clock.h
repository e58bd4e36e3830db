#pragma once

#include <optional>

#include "graph/signal.h"
#include "param/animated.h"

namespace retrofx::scene {

/// The local time of one chain. A layer or a clip has a clock that starts when it does.
///
/// A clock has two times, which differ only in a loop that fades or bounces. Story time drives
/// one-way animation: it holds before frame 0, and reverses after the turn. Running time drives
/// periodic animation: it only runs forward, and wraps at the loop's end.
struct Clock {
    Rational fps;
    FrameRange frames;  ///< The frames of the whole render in which the chain shows.
    double start = 0;   ///< Seconds into the whole render. A trim can make it negative.
    double duration = 0;
    std::optional<double> loop_seconds;  ///< The whole render's length, if it loops.
    Seed seed = 0;                       ///< The preset's seed, for noise() in expressions.
    FrameIndex lead = 0;                 ///< The frames before 0 that a loop's end cross-fades to.
    std::optional<FrameIndex> turn;      ///< The frame at which a loop bounces.
    std::optional<FrameIndex> hold;      ///< The last frame of a trim, at which story time stops.
    double preset_start = 0;  ///< The `start` of the preset's own clock, for its named chains.

    /// These three functions use story time.
    FrameIndex story_frame(FrameIndex frame) const;
    double seconds_at(FrameIndex frame) const;
    param::Moment moment_at(FrameIndex frame) const;

    /// Like seconds_at(), but negative before frame 0, where footage has real frames to show.
    double footage_seconds_at(FrameIndex frame) const;

    double running_seconds_at(FrameIndex frame) const;

    /// The clock of an item that shows from `from` until `until` seconds on this clock.
    Clock between(double from, double until) const;

    /// Like between(), but the item shows for as long as this clock does, even beyond `duration`.
    Clock from(double seconds) const;

    /// The clock of a source that is trimmed to the range from `from` until `until` seconds.
    Clock trimmed(double from, std::optional<double> until) const;

    graph::Signal seconds() const;
    graph::Signal running_seconds() const;
    graph::Signal signal(const param::Animated& animated) const;

    /// The phase, in cycles, at a rate that may be animated. In a loop, the rate is adjusted to
    /// give an integer number of cycles, and at least one.
    graph::Signal cycles(const graph::Signal& per_second) const;

    /// The number of those cycles in one loop; 0 if there is no loop.
    std::int64_t cycles_in_loop(const graph::Signal& cycles) const;

    /// The maximum of a signal's first component over the clock's frames.
    double largest(const graph::Signal& signal) const;
};

}  // namespace retrofx::scene
