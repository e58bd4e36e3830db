#include "base/frame_times.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace retrofx {

FrameTimes::FrameTimes(Rational fps, std::vector<Timestamp> timestamps)
    : fps_(fps), timestamps_(std::move(timestamps)) {}

bool FrameTimes::is_constant() const {
    return std::ranges::all_of(timestamps_, [&](const Timestamp& each) {
        return std::abs(each.seconds - seconds_at(each.frame, fps_)) < 0.0005 + kTimeSlack;
    });
}

double FrameTimes::start_seconds(FrameIndex frame) const {
    const auto after = std::ranges::upper_bound(timestamps_, frame, {}, &Timestamp::frame);
    if (after == timestamps_.begin()) return seconds_at(frame, fps_);
    const Timestamp& before = *std::prev(after);
    const FrameIndex past = frame - before.frame;
    if (after == timestamps_.end()) return before.seconds + seconds_at(past, fps_);
    return std::lerp(before.seconds, after->seconds,
                     static_cast<double>(past) / static_cast<double>(after->frame - before.frame));
}

std::int64_t FrameTimes::start_tick(FrameIndex frame, int ticks_per_second) const {
    // kTimeSlack makes all exact halves round the same way, so that equal delays stay equal.
    return std::llround((start_seconds(frame) + kTimeSlack) * ticks_per_second);
}

double FrameTimes::seconds_of(FrameRange frames) const {
    if (timestamps_.empty()) return seconds_at(frames.count(), fps_);
    return start_seconds(frames.end) - start_seconds(frames.begin);
}

FrameIndex FrameTimes::frame_at(double seconds) const {
    const double time = seconds + kTimeSlack;
    const auto after = std::ranges::upper_bound(timestamps_, time, {}, &Timestamp::seconds);
    if (after == timestamps_.begin()) return frame_showing(seconds, fps_);
    const Timestamp& before = *std::prev(after);
    if (after == timestamps_.end())
        return before.frame + frame_showing(seconds - before.seconds, fps_);
    const double share = (time - before.seconds) / (after->seconds - before.seconds);
    return before.frame +
           static_cast<FrameIndex>(share * static_cast<double>(after->frame - before.frame));
}

DelaySchedule::DelaySchedule(FrameTimes times, FrameRange frames, int ticks_per_second,
                             int min_delay_ticks)
    : times_(std::move(times)),
      ticks_per_second_(ticks_per_second),
      min_delay_(min_delay_ticks),
      origin_(times_.start_tick(frames.begin, ticks_per_second)),
      slots_{{frames.begin, 0}},
      next_frame_(frames.begin) {
    for (const Timestamp& each : times_.timestamps()) {
        if (each.frame <= frames.begin || each.frame >= frames.end) continue;
        if (const auto start = start_after(slots_.back().tick, each.frame)) {
            slots_.push_back({each.frame, *start});
        } else {
            slots_.back().frame = each.frame;  // The previous frame has zero duration.
        }
    }
    add_end(frames.end);
}

std::int64_t DelaySchedule::ideal_start(FrameIndex frame) const {
    return times_.start_tick(frame, ticks_per_second_) - origin_;
}

/// A frame may start late, by less than the minimum delay, so that the previous one lasts that
/// long.
std::optional<std::int64_t> DelaySchedule::start_after(std::int64_t previous,
                                                       FrameIndex frame) const {
    const std::int64_t ideal = ideal_start(frame);
    if (ideal <= previous) return std::nullopt;
    return std::max(ideal, previous + min_delay_);
}

/// The total duration must be exact, so a last frame that is too short starts early.
void DelaySchedule::add_end(FrameIndex frame) {
    const std::int64_t end = std::max<std::int64_t>(ideal_start(frame), min_delay_);
    Slot last = slots_.back();
    slots_.pop_back();
    last.tick = std::min(last.tick, end - min_delay_);
    while (!slots_.empty() && slots_.back().tick + min_delay_ > last.tick) {
        last.tick = std::min(last.tick, slots_.back().tick);
        slots_.pop_back();
    }
    slots_.push_back(last);
    slots_.push_back({frame, end});
}

std::optional<std::int64_t> DelaySchedule::next_start() {
    const FrameIndex frame = next_frame_++;
    const Slot& slot = slots_.at(next_slot_);
    if (frame == slot.frame) {
        ++next_slot_;
        return last_start_ = slot.tick;
    }
    if (next_slot_ == 0) return std::nullopt;
    const std::optional<std::int64_t> start = start_after(last_start_, frame);
    if (!start || *start + min_delay_ > slot.tick) return std::nullopt;
    return last_start_ = *start;
}

}  // namespace retrofx
