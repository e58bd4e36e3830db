#pragma once

#include <array>
#include <cstdint>
#include <deque>

#include "media/audio/samples.h"

namespace retrofx::media {

/// A stereo-linked look-ahead peak limiter. Away from samples that exceed its threshold, its gain
/// is exactly 1. It uses fixed point, so its state depends only on the last kMemory samples.
class Limiter {
public:
    /// The latency in samples, during which the gain ramps down before a peak.
    static constexpr int kLookAhead = kSampleRate / 200;
    /// The hold time: half a cycle at 20 Hz, so that the gain does not follow the waveform.
    static constexpr int kHold = kSampleRate / 40;
    /// The release time, in samples, for the gain to rise from 0 to 1.
    static constexpr int kRelease = kSampleRate / 4;
    static constexpr int kMemory = 2 * kLookAhead + kHold + kRelease + 1;

    /// The default leaves headroom below full scale for the overshoot of lossy codecs.
    Limiter() = default;
    /// A peak above `threshold` is reduced to `ceiling`.
    Limiter(double threshold, double ceiling) : threshold_(threshold), ceiling_(ceiling) {}

    StereoSample process(StereoSample input) { return process(input, input.peak()); }
    /// `peak` is the highest level at or beside the sample.
    StereoSample process(StereoSample input, double peak);

private:
    /// Gain reduction: 1 minus the gain, in units of 1 / kSilent.
    using Reduction = std::int64_t;
    static constexpr Reduction kSilent = Reduction{kRelease} << 16U;

    struct Peak {
        SampleIndex time = 0;
        Reduction required = 0;
    };
    struct Pending {
        StereoSample sample;
        Reduction reduction = 0;
    };

    double threshold_ = 1;
    double ceiling_ = 0.98;
    SampleIndex time_ = 0;
    std::deque<Peak> peaks_;  ///< A sliding maximum, in order of decreasing reduction.
    Reduction reduction_ = 0;
    std::array<Pending, kLookAhead> pending_{};
    Reduction pending_sum_ = 0;
};

}  // namespace retrofx::media
