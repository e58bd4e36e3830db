#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

namespace retrofx {

/// A zero-based frame number, counted from the start of the whole render.
using FrameIndex = std::int64_t;

/// The half-open range of frames [begin, end).
struct FrameRange {
    FrameIndex begin = 0;
    FrameIndex end = 0;

    static constexpr FrameRange all() {
        return {std::numeric_limits<FrameIndex>::min(), std::numeric_limits<FrameIndex>::max()};
    }

    bool empty() const { return end <= begin; }
    FrameIndex count() const { return empty() ? 0 : end - begin; }
    bool contains(FrameIndex frame) const { return frame >= begin && frame < end; }
    bool operator==(const FrameRange&) const = default;
};

inline FrameRange overlap(FrameRange a, FrameRange b) {
    return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}

/// The smallest range that contains both.
inline FrameRange hull(FrameRange a, FrameRange b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

/// An exact fraction, usually a frame rate.
struct Rational {
    std::int64_t num = 0;
    std::int64_t den = 1;

    double value() const { return static_cast<double>(num) / static_cast<double>(den); }
    bool operator==(const Rational&) const = default;
};

Rational reduced(Rational rate);

/// Converts a decimal frame rate, snapping to NTSC rates: 29.97 becomes 30000/1001.
Rational rate_from_decimal(double fps);

/// Formats a rate as "30" or "30000/1001".
std::string to_string(Rational rate);

/// The tolerance for comparing times, in seconds, so that 0.1 s at 30 fps is exactly frame 3.
constexpr double kTimeSlack = 1e-7;

double seconds_at(FrameIndex frame, Rational fps);

/// The frame that is on screen at `seconds`.
FrameIndex frame_showing(double seconds, Rational fps);

/// The first frame whose time is `seconds` or later.
FrameIndex first_frame_from(double seconds, Rational fps);

}  // namespace retrofx
