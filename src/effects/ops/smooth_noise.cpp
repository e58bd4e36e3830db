#include "effects/ops/smooth_noise.h"

#include <cmath>
#include <numbers>

namespace retrofx::effects {
namespace {

constexpr int kKnotsInCycle = 2;

}  // namespace

SmoothNoise::SmoothNoise(const Clock& clock, const graph::Signal& per_second, Seed seed)
    : cycles_(clock.cycles(per_second)),
      seed_(seed),
      knots_in_loop_(kKnotsInCycle * clock.cycles_in_loop(cycles_)) {}

double SmoothNoise::at(FrameIndex frame, int curve) const {
    const double place = kKnotsInCycle * cycles_.number_at(frame);
    const auto knot = [&](int offset) {
        auto index = static_cast<std::int64_t>(std::floor(place)) + offset;
        if (knots_in_loop_ > 0) index = (index + knots_in_loop_) % knots_in_loop_;
        // The sine favours the ends of the range, which the spline then pulls in.
        return std::sin(2 * std::numbers::pi * unit_hash(seed_, curve, index));
    };

    // A cubic B-spline stays within its knots' range and has continuous acceleration.
    const double past = place - std::floor(place);
    const double left = 1 - past;
    const auto near = [](double x) { return 4 + x * x * (3 * x - 6); };
    const auto far = [](double x) { return std::pow(1 - x, 3); };
    return (far(past) * knot(-1) + near(past) * knot(0) + near(left) * knot(1) +
            far(left) * knot(2)) /
           6;
}

graph::Signal SmoothNoise::signal(int curve) const {
    if (!cycles_.is_animated()) return at(0, curve);
    return graph::Signal::animated([*this, curve](FrameIndex frame) { return at(frame, curve); });
}

}  // namespace retrofx::effects
