#include "media/audio/filters/loudness.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <new>
#include <numbers>
#include <vector>

#include <ebur128.h>

#include "base/interrupt.h"
#include "media/audio/limiter.h"
#include "media/audio/mixer.h"

namespace retrofx::media {
namespace {

constexpr int kPeakTaps = 32;
constexpr int kOversampling = 4;
/// Peaks between the oversampled points can be this much higher.
constexpr double kPeakMarginDb = 0.15;
/// No real signal peaks further than this above the samples on both sides.
constexpr double kMaxOvershoot = 3;

/// Anything quieter is noise, such as a tape's hiss over a silent track.
constexpr double kSilenceLufs = -45;
constexpr double kMaxGainDb = 24;

constexpr double kLoudnessTolerance = 0.1;
constexpr int kMaxLoudnessPasses = 6;
/// The gain that may be added to make up for the limiter. More would sound distorted.
constexpr double kMaxMakeUpDb = 12;

using PeakKernels = std::array<std::array<float, kPeakTaps>, kOversampling - 1>;

/// Hann-windowed sinc kernels, for the points between the two middle taps.
PeakKernels peak_kernels() {
    PeakKernels kernels{};
    for (int phase = 1; phase < kOversampling; ++phase) {
        for (int tap = 0; tap < kPeakTaps; ++tap) {
            const double angle =
                std::numbers::pi * (tap + 1 - 0.5 * kPeakTaps - 1.0 * phase / kOversampling);
            kernels[phase - 1][tap] = static_cast<float>(
                std::sin(angle) / angle * (0.5 + 0.5 * std::cos(2 * angle / kPeakTaps)));
        }
    }
    return kernels;
}

class TruePeakLimiter final : public AudioFilter {
public:
    static constexpr SampleIndex kLatency = Limiter::kLookAhead + kPeakTaps / 2;

    explicit TruePeakLimiter(double ceiling) : ceiling_(ceiling), limiter_(ceiling, ceiling) {}

    void process(SampleIndex /*first*/, std::span<StereoSample> samples) override {
        recent_.insert(recent_.end(), samples.begin(), samples.end());
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const auto window = std::span(recent_).subspan(i, kPeakTaps);
            samples[i] = limiter_.process(window[kPeakTaps / 2 - 1], peak_in(window));
        }
        recent_.erase(recent_.begin(), recent_.end() - (kPeakTaps - 1));
    }

private:
    /// The highest level from one of the two middle samples to the other.
    float peak_in(std::span<const StereoSample> window) const {
        float peak = std::max(window[kPeakTaps / 2 - 1].peak(), window[kPeakTaps / 2].peak());
        if (peak * kMaxOvershoot < ceiling_) return peak;
        for (const auto& kernel : kernels_) {
            StereoSample sum;
            for (int tap = 0; tap < kPeakTaps; ++tap) sum = sum + window[tap] * kernel[tap];
            peak = std::max(peak, sum.peak());
        }
        return peak;
    }

    double ceiling_;
    Limiter limiter_;
    PeakKernels kernels_ = peak_kernels();
    std::vector<StereoSample> recent_ = std::vector<StereoSample>(kPeakTaps - 1);
};

struct Measurement {
    double lufs = 0;  ///< Minus infinity for silence.
    float peak = 0;
};

Measurement measured(const Audio& audio, double seconds) {
    // The histogram keeps memory flat, at a resolution of 0.1 LU.
    const auto destroy = [](ebur128_state* state) { ebur128_destroy(&state); };
    const std::unique_ptr<ebur128_state, decltype(destroy)> meter(
        ebur128_init(2, kSampleRate, EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM));
    if (!meter) throw std::bad_alloc();

    Measurement result;
    AudioMixer mixer(audio);
    std::vector<StereoSample> block;
    for (SampleIndex first = 0; first < to_samples(seconds); first += std::ssize(block)) {
        stop_if_interrupted();
        block.resize(std::min<SampleIndex>(to_samples(seconds) - first, kSampleRate));
        mixer.read(first, block);
        for (const StereoSample sample : block) result.peak = std::max(result.peak, sample.peak());
        ebur128_add_frames_float(meter.get(), reinterpret_cast<const float*>(block.data()),
                                 block.size());
    }
    ebur128_loudness_global(meter.get(), &result.lufs);
    return result;
}

}  // namespace

Normalised normalised(const Audio& audio, double seconds, LoudnessTarget target) {
    const double ceiling = gain_of(target.true_peak_db - kPeakMarginDb);
    const auto with_gain_db = [&](double decibels) {
        return filtered(with_gain(audio, gain_of(decibels)), audio->extent,
                        FilterFactory::of<TruePeakLimiter>(TruePeakLimiter::kLatency, ceiling));
    };
    const Measurement original = measured(audio, seconds);
    if (original.lufs < kSilenceLufs) return {with_gain_db(0), std::nullopt};

    const double plain_db = std::min(target.lufs - original.lufs, kMaxGainDb);
    Normalised result{with_gain_db(plain_db), original.lufs + plain_db};
    if (original.peak * gain_of(plain_db) < 0.7 * ceiling) return result;

    // The limiter lowers the loudness, so the secant method finds the gain that makes up for it.
    double gain_db = plain_db;
    double reached = measured(result.audio, seconds).lufs;
    double slope = 1;
    for (int pass = 1; pass < kMaxLoudnessPasses; ++pass) {
        const double next_db = std::min(gain_db + (target.lufs - reached) / slope,
                                        std::min(plain_db + kMaxMakeUpDb, kMaxGainDb));
        if (std::abs(target.lufs - reached) <= kLoudnessTolerance || next_db == gain_db) break;
        result.audio = with_gain_db(next_db);
        const double next = measured(result.audio, seconds).lufs;
        slope = std::clamp((next - reached) / (next_db - gain_db), 0.1, 1.0);
        gain_db = next_db;
        reached = next;
    }
    result.lufs = reached;
    return result;
}

}  // namespace retrofx::media
