#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/limits.h"

namespace retrofx::media {

constexpr int kSampleRate = 48000;

struct StereoSample {
    float left = 0;
    float right = 0;

    float peak() const { return std::max(std::abs(left), std::abs(right)); }

    bool operator==(const StereoSample&) const = default;
    StereoSample operator+(StereoSample other) const {
        return {left + other.left, right + other.right};
    }
    StereoSample operator*(float gain) const { return {gain * left, gain * right}; }
};

/// A sample position from the start of the whole render. It may be negative.
using SampleIndex = std::int64_t;

/// Stands for an unlimited time. It exceeds any time that a preset can name.
constexpr double kEndlessSeconds = 1000 * limits::kSeconds;

inline SampleIndex to_samples(double seconds) {
    return std::llround(std::clamp(seconds, -kEndlessSeconds, kEndlessSeconds) * kSampleRate);
}

inline double seconds_in(SampleIndex samples) {
    return static_cast<double>(samples) / kSampleRate;
}

inline double gain_of(double decibels) {
    return std::pow(10, decibels / 20);
}

/// Samples from `begin` up to, and not including, `end`.
struct SampleRange {
    SampleIndex begin = 0;
    SampleIndex end = 0;

    bool empty() const { return end <= begin; }
};

inline SampleRange intersection(SampleRange a, SampleRange b) {
    return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}

}  // namespace retrofx::media
