#pragma once

#include <optional>

#include "graph/signal.h"
#include "param/animated.h"

namespace retrofx::scene {

/// Time as one chain sees it. A layer or a clip has a clock that starts when it does.
///
/// It tells two times, which differ only in a loop that fades or bounces. Story time is for what
/// runs one way: it holds before frame 0, and runs back after the turn. Running time is for what
/// repeats, and only ever goes forward and round.
struct Clock {
    Rational fps;
    FrameRange frames;  ///< Those of the whole render in which the chain shows.
    double start = 0;   ///< Seconds into the whole render. A trim can make it negative.
    double duration = 0;
    std::optional<double> loop_seconds;  ///< The whole render's length, if it loops.
    Seed seed = 0;                       ///< The preset's, for noise() in expressions.
    FrameIndex lead = 0;                 ///< Frames before 0 that a loop's end fades to.
    std::optional<FrameIndex> turn;      ///< The frame at which a loop bounces.
    std::optional<FrameIndex> hold;      ///< The last frame of a trim, at which story time stops.
    double preset_start = 0;  ///< The `start` of the preset's own clock, for its named chains.

    /// In story time.
    FrameIndex story_frame(FrameIndex frame) const;
    double seconds_at(FrameIndex frame) const;
    param::Moment moment_at(FrameIndex frame) const;

    /// The same, but below 0 in the lead, for footage that has something to show there.
    double footage_seconds_at(FrameIndex frame) const;

    double running_seconds_at(FrameIndex frame) const;

    /// The clock of what shows from `from` until `until` seconds on this one.
    Clock between(double from, double until) const;

    /// The same from a time to the end, and beyond it while this one still shows.
    Clock from(double seconds) const;

    /// The clock of a source of which only the part from `from` until `until` seconds shows.
    Clock trimmed(double from, std::optional<double> until) const;

    graph::Signal seconds() const;
    graph::Signal running_seconds() const;
    graph::Signal signal(const param::Animated& animated) const;

    /// The count of cycles so far at a rate, which may itself move. In a loop the rate bends to
    /// give a whole count, and at least one.
    graph::Signal cycles(const graph::Signal& per_second) const;

    /// How many of those cycles make one lap; 0 if there is no loop.
    std::int64_t cycles_in_loop(const graph::Signal& cycles) const;

    /// The most that a signal's first number reaches.
    double largest(const graph::Signal& signal) const;
};

}  // namespace retrofx::scene
