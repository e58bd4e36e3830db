#include "scene/clock.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "base/budget.h"

namespace retrofx::scene {
namespace {

using graph::Signal;

/// The factor that rounds a cycle count to a nonzero integer.
double stretch_to_integer(double cycles) {
    const double size = std::abs(cycles);
    return size < 1e-9 ? 1 : std::max(1.0, std::round(size)) / size;
}

FrameIndex frames_in_loop(const Clock& clock) {
    return std::llround(clock.loop_seconds.value_or(0) * clock.fps.value());
}

/// Frame 0, or the earlier frame at which a trimmed source would have started.
FrameIndex first_story_frame(const Clock& clock) {
    return clock.start < 0 ? first_frame_from(clock.start, clock.fps) : 0;
}

FrameIndex running_frame(const Clock& clock, FrameIndex frame) {
    if (!clock.loop_seconds) return clock.story_frame(frame);
    return frame < 0 ? frame + frames_in_loop(clock) : frame;
}

}  // namespace

FrameIndex Clock::story_frame(FrameIndex frame) const {
    if (turn && frame > *turn) frame = 2 * *turn - frame;
    return std::max(std::min(frame, hold.value_or(frame)), first_story_frame(*this));
}

double Clock::seconds_at(FrameIndex frame) const {
    return std::max(0.0, retrofx::seconds_at(story_frame(frame), fps) - start);
}

double Clock::footage_seconds_at(FrameIndex frame) const {
    return frame < 0 ? retrofx::seconds_at(frame, fps) - std::min(start, 0.0) : seconds_at(frame);
}

double Clock::running_seconds_at(FrameIndex frame) const {
    return std::max(0.0, retrofx::seconds_at(running_frame(*this, frame), fps) - start);
}

param::Moment Clock::moment_at(FrameIndex frame) const {
    return {.seconds = seconds_at(frame),
            .frame = static_cast<double>(story_frame(frame) - first_frame_from(start, fps)),
            .duration = duration,
            .seed = seed};
}

Clock Clock::between(double from, double until) const {
    Clock inner = *this;
    inner.start = start + from;
    inner.duration = until - from;
    inner.frames =
        overlap(frames, {first_frame_from(inner.start, fps), first_frame_from(start + until, fps)});
    if (turn && inner.frames.contains(*turn)) inner.frames.end = frames.end;
    if (hold && inner.frames.begin > *hold) inner.frames.begin = frames.end;
    if (hold && inner.frames.contains(*hold)) inner.frames.end = frames.end;
    return inner;
}

Clock Clock::from(double seconds) const {
    Clock inner = between(seconds, duration);
    inner.frames.end = frames.end;
    return inner;
}

Clock Clock::trimmed(double from, std::optional<double> until) const {
    Clock inner = *this;
    inner.start -= from;
    inner.preset_start -= from;
    if (!until) return inner;
    const FrameIndex last = std::max(first_frame_from(inner.start + *until, fps) - 1, frames.begin);
    if (last < story_frame(std::min(frames.end - 1, turn.value_or(frames.end)))) inner.hold = last;
    return inner;
}

Signal Clock::seconds() const {
    return Signal::animated([clock = *this](FrameIndex frame) { return clock.seconds_at(frame); });
}

Signal Clock::running_seconds() const {
    return Signal::animated(
        [clock = *this](FrameIndex frame) { return clock.running_seconds_at(frame); });
}

Signal Clock::signal(const param::Animated& animated) const {
    if (animated.depends() != param::Depends::OnTime) return animated.at(moment_at(frames.begin));
    return Signal::animated([clock = *this, animated](FrameIndex frame) {
        return animated.at(clock.moment_at(frame));
    });
}

Signal Clock::cycles(const Signal& per_second) const {
    if (per_second.is_always(0) || frames.empty()) return 0.0;
    if (!per_second.is_animated()) {
        double rate = per_second.number_at(0);
        if (loop_seconds) rate *= stretch_to_integer(rate * *loop_seconds);
        return derive([rate](double now) { return rate * now; }, running_seconds());
    }

    // Integrate the rate, because rate * time could run backwards when the rate falls.
    auto sums = std::make_shared<std::vector<double>>(1, 0.0);
    if (frames.begin == 0 && !loop_seconds) {
        // Include the frames that a trim skips.
        const FrameIndex first = first_story_frame(*this);
        Budget::spend(Cost::SummedFrames, -first);
        for (FrameIndex frame = first; frame < 0; ++frame) {
            sums->front() += per_second.number_at(frame) / fps.value();
        }
    }
    const FrameIndex end = turn ? 2 * *turn : frames.end;
    Budget::spend(Cost::SummedFrames, std::max<FrameIndex>(end - frames.begin, 0));
    for (FrameIndex frame = frames.begin; frame < end; ++frame) {
        const FrameIndex shown = std::clamp(story_frame(frame), frames.begin, frames.end - 1);
        sums->push_back(sums->back() + per_second.number_at(shown) / fps.value());
    }
    const double stretch = loop_seconds ? stretch_to_integer(sums->back()) : 1;
    return Signal::animated([sums, stretch, end, clock = *this](FrameIndex frame) {
        const FrameIndex begin = clock.frames.begin;
        return stretch * (*sums)[std::clamp(running_frame(clock, frame), begin, end) - begin];
    });
}

std::int64_t Clock::cycles_in_loop(const Signal& cycles) const {
    return std::llround(cycles.number_at(frames.begin + frames_in_loop(*this)) -
                        cycles.number_at(frames.begin));
}

double Clock::largest(const Signal& signal) const {
    double max = signal.number_at(frames.begin);
    for (FrameIndex frame = frames.begin; signal.is_animated() && frame < frames.end; ++frame) {
        max = std::max(max, signal.number_at(frame));
    }
    return max;
}

}  // namespace retrofx::scene
