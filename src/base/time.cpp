#include "base/time.h"

#include <cmath>
#include <numeric>

#include <fmt/core.h>

namespace retrofx {

Rational reduced(Rational rate) {
    const std::int64_t divisor = std::gcd(rate.num, rate.den);
    return {rate.num / divisor, rate.den / divisor};
}

Rational rate_from_decimal(double fps) {
    for (const std::int64_t nominal : {24, 30, 48, 60, 120}) {
        const Rational ntsc{nominal * 1000, 1001};
        if (std::abs(fps - ntsc.value()) < 0.005) return ntsc;
    }
    return reduced({std::llround(fps * 1000), 1000});
}

std::string to_string(Rational rate) {
    return rate.den == 1 ? std::to_string(rate.num) : fmt::format("{}/{}", rate.num, rate.den);
}

double seconds_at(FrameIndex frame, Rational fps) {
    return static_cast<double>(frame * fps.den) / static_cast<double>(fps.num);
}

FrameIndex frame_showing(double seconds, Rational fps) {
    return static_cast<FrameIndex>(std::floor((seconds + kTimeSlack) * fps.value()));
}

FrameIndex first_frame_from(double seconds, Rational fps) {
    return static_cast<FrameIndex>(std::ceil((seconds - kTimeSlack) * fps.value()));
}

}  // namespace retrofx
