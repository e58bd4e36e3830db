#include "media/audio/filters/wobble.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

namespace retrofx::media {
namespace {

/// The furthest that the audio may run early or late.
constexpr SampleIndex kMaxDrift = 2048;
/// The drift is computed this many samples apart, and interpolated between.
constexpr SampleIndex kDriftStep = 32;

class Wobble final : public AudioFilter {
public:
    explicit Wobble(std::vector<SpeedError> errors) : errors_(std::move(errors)) {}

    void process(SampleIndex first, std::span<StereoSample> samples) override {
        for (SampleIndex time = first; StereoSample & sample : samples) {
            at(time + kMaxDrift) = sample;
            const SampleIndex within = time & (kDriftStep - 1);
            if (step_start_ != time - within) {
                step_start_ = time - within;
                drifts_ = {drift_at(time - within), drift_at(time - within + kDriftStep)};
            }
            const double drift =
                drifts_[0] + (drifts_[1] - drifts_[0]) * static_cast<double>(within) / kDriftStep;
            const double whole = std::floor(drift);
            sample = between(time++ + static_cast<SampleIndex>(whole),
                             static_cast<float>(drift - whole));
        }
    }

private:
    StereoSample& at(SampleIndex time) { return recent_[time & (std::ssize(recent_) - 1)]; }

    /// The integral of the speed errors, in samples.
    double drift_at(SampleIndex time) const {
        constexpr double kTau = 2 * std::numbers::pi;
        double seconds = 0;
        for (const auto& [hertz, phase, depth] : errors_) {
            seconds += depth.at(time) / (kTau * hertz) *
                       std::sin(kTau * (hertz * seconds_in(time) + phase));
        }
        return std::clamp<double>(seconds * kSampleRate, 2 - kMaxDrift, kMaxDrift - 2);
    }

    /// Catmull-Rom interpolation, `x` of a sample after `time`.
    StereoSample between(SampleIndex time, float x) {
        const float y = 1 - x;
        return at(time - 1) * (-0.5F * x * y * y) + at(time) * (1 + x * x * (1.5F * x - 2.5F)) +
               at(time + 1) * (1 + y * y * (1.5F * y - 2.5F)) + at(time + 2) * (-0.5F * x * x * y);
    }

    std::vector<SpeedError> errors_;
    std::array<StereoSample, 2 * kMaxDrift> recent_{};
    std::optional<SampleIndex> step_start_;
    std::array<double, 2> drifts_{};  ///< At both ends of the current step.
};

}  // namespace

Audio wobbled(const Audio& input, std::vector<SpeedError> errors) {
    std::erase_if(errors, [](const SpeedError& each) { return each.depth.support().empty(); });
    if (!input || errors.empty()) return input;
    return filtered(input, {input->extent.begin - kMaxDrift, input->extent.end + kMaxDrift},
                    FilterFactory::of<Wobble>(kMaxDrift, errors));
}

}  // namespace retrofx::media
