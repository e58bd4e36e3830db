#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/timestamp.h"

namespace retrofx {

/// The presentation time of each output frame. Frames are drawn at a constant rate, but an animated
/// input has its own timing. The first frame to show each input change has a timestamp, and the
/// frames between two timestamps are evenly spaced.
class FrameTimes {
public:
    /// `timestamps` ascend from frame 0 to the end of the render. With none, the rate is constant.
    FrameTimes(Rational fps, std::vector<Timestamp> timestamps);

    const std::vector<Timestamp>& timestamps() const { return timestamps_; }

    /// Whether every timestamp matches the constant rate, to the nearest millisecond.
    bool is_constant() const;

    double start_seconds(FrameIndex frame) const;

    /// start_seconds(), rounded to the given time base.
    std::int64_t start_tick(FrameIndex frame, int ticks_per_second) const;

    double seconds_of(FrameRange frames) const;

    /// The frame that is on screen at `seconds`.
    FrameIndex frame_at(double seconds) const;

private:
    Rational fps_;
    std::vector<Timestamp> timestamps_;
};

/// Chooses the frames to store, and their start times, for a format with a minimum frame delay.
/// Frames with a timestamp take priority, and the others fill the gaps.
class DelaySchedule {
public:
    DelaySchedule(FrameTimes times, FrameRange frames, int ticks_per_second, int min_delay_ticks);

    /// Call once per frame, in order. Returns its start in ticks from the start of the file, or
    /// nullopt if the frame is dropped.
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
    std::vector<Slot> slots_;  ///< The kept frames that have a timestamp, then the end time.
    std::size_t next_slot_ = 0;
    FrameIndex next_frame_;
    std::int64_t last_start_ = 0;
};

}  // namespace retrofx
