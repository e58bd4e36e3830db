#pragma once

#include <array>
#include <cstdint>
#include <deque>

#include "media/audio/samples.h"

namespace retrofx::media {

/// A stereo-linked look-ahead peak limiter. Away from samples that exceed full scale, its gain is
/// exactly 1. It works in fixed point, so that it forgets all but the last kMemory samples exactly.
class Limiter {
public:
    /// The output lags the input by this much, over which the gain ramps down to meet a peak.
    static constexpr int kLookAhead = kSampleRate / 200;
    /// Half a cycle at 20 Hz, so that the gain does not follow the shape of a wave.
    static constexpr int kHold = kSampleRate / 40;
    /// For the gain to rise all the way from 0 to 1.
    static constexpr int kRelease = kSampleRate / 4;
    static constexpr int kMemory = 2 * kLookAhead + kHold + kRelease + 1;

    StereoSample process(StereoSample input);

private:
    /// How far the gain is below 1, in steps of 1 / kSilent.
    using Reduction = std::int64_t;
    static constexpr Reduction kSilent = Reduction{kRelease} << 16U;

    struct Peak {
        SampleIndex time = 0;
        Reduction needs = 0;
    };
    struct Pending {
        StereoSample sample;
        Reduction reduction = 0;
    };

    SampleIndex time_ = 0;
    std::deque<Peak> peaks_;  ///< A sliding maximum: each needs less than the one before.
    Reduction reduction_ = 0;
    std::array<Pending, kLookAhead> pending_{};
    Reduction pending_sum_ = 0;
};

}  // namespace retrofx::media
