#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/timestamp.h"

namespace retrofx {

/// When an output presents each frame. Frames are drawn at a constant rate, but an animated input
/// changes at times of its own. The first frame to show each change has a timestamp, and the frames
/// between two timestamps are evenly spaced.
class FrameTimes {
public:
    /// `timestamps` rise from frame 0 to the end of the render. With none, the rate is constant.
    FrameTimes(Rational fps, std::vector<Timestamp> timestamps);

    const std::vector<Timestamp>& timestamps() const { return timestamps_; }

    /// Whether every frame is presented at its time in the constant rate, to the nearest ms.
    bool is_constant() const;

    double start_seconds(FrameIndex frame) const;

    /// The same, rounded to a clock's ticks.
    std::int64_t start_tick(FrameIndex frame, int ticks_per_second) const;

    double seconds_of(FrameRange frames) const;

    /// The frame that is on screen at `seconds`.
    FrameIndex frame_at(double seconds) const;

private:
    Rational fps_;
    std::vector<Timestamp> timestamps_;
};

/// Picks the frames that a format with a minimum delay stores, and their start times. Frames that
/// have a timestamp come first, and the others fill the time between them.
class DelaySchedule {
public:
    DelaySchedule(FrameTimes times, FrameRange frames, int ticks_per_second, int min_delay_ticks);

    /// Call it once for each frame, in order. Returns the ticks from the start of the file, or
    /// nothing if the frame is dropped.
    std::optional<std::int64_t> next_start();

    std::int64_t end() const { return slots_.back().tick; }

private:
    struct Slot {
        FrameIndex frame = 0;
        std::int64_t tick = 0;
    };

    std::int64_t ideal_start(FrameIndex frame) const;
    std::optional<std::int64_t> start_after(std::int64_t previous, FrameIndex frame) const;
    void add_end(FrameIndex frame);

    FrameTimes times_;
    int ticks_per_second_;
    int min_delay_;
    std::int64_t origin_;
    std::vector<Slot> slots_;  ///< Of the kept frames that have a timestamp, then of the end.
    std::size_t next_slot_ = 0;
    FrameIndex next_frame_;
    std::int64_t last_start_ = 0;
};

}  // namespace retrofx
