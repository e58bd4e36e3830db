#include "effects/clock.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace retrofx::effects {
namespace {

using graph::Signal;

/// The factor that makes a count of cycles whole.
double stretch_to_whole(double cycles) {
    const double size = std::abs(cycles);
    return size < 1e-9 ? 1 : std::max(1.0, std::round(size)) / size;
}

}  // namespace

double Clock::seconds_at(FrameIndex frame) const {
    return std::max(0.0, retrofx::seconds_at(frame, fps) - start);
}

param::Moment Clock::moment_at(FrameIndex frame) const {
    return {.seconds = seconds_at(frame),
            .frame = static_cast<double>(frame - first_frame_from(start, fps)),
            .duration = duration,
            .seed = seed};
}

Clock Clock::between(double from, double until) const {
    Clock inner = *this;
    inner.start = start + from;
    inner.duration = until - from;
    inner.frames =
        overlap(frames, {first_frame_from(inner.start, fps), first_frame_from(start + until, fps)});
    return inner;
}

Clock Clock::from(double seconds) const {
    Clock inner = between(seconds, duration);
    inner.frames.end = frames.end;
    return inner;
}

Signal Clock::seconds() const {
    return Signal::moving([clock = *this](FrameIndex frame) { return clock.seconds_at(frame); });
}

Signal Clock::signal(const param::Moving& moving) const {
    if (moving.depends() != param::Depends::OnTime) return moving.at(moment_at(frames.begin));
    return Signal::moving(
        [clock = *this, moving](FrameIndex frame) { return moving.at(clock.moment_at(frame)); });
}

Signal Clock::cycles(const Signal& per_second) const {
    if (per_second.is_always(0) || frames.empty()) return 0.0;
    if (!per_second.moves()) {
        double rate = per_second.number_at(0);
        if (loop_seconds) rate *= stretch_to_whole(rate * *loop_seconds);
        return derive([rate](double now) { return rate * now; }, seconds());
    }

    // Rate times time would run backwards whenever the rate fell, so the rate is summed instead.
    auto sums = std::make_shared<std::vector<double>>(1, 0.0);
    for (FrameIndex frame = frames.begin; frame < frames.end; ++frame) {
        sums->push_back(sums->back() + per_second.number_at(frame) / fps.value());
    }
    const double stretch = loop_seconds ? stretch_to_whole(sums->back()) : 1;
    return Signal::moving([sums, stretch, shown = frames](FrameIndex frame) {
        return stretch * (*sums)[std::clamp(frame, shown.begin, shown.end) - shown.begin];
    });
}

double Clock::largest(const Signal& signal) const {
    double most = signal.number_at(frames.begin);
    for (FrameIndex frame = frames.begin; signal.moves() && frame < frames.end; ++frame) {
        most = std::max(most, signal.number_at(frame));
    }
    return most;
}

}  // namespace retrofx::effects
