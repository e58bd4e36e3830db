#include "media/audio/filters/ducker.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "media/audio/mixer.h"

namespace retrofx::media {
namespace {

/// The key is measured in windows of 10 ms, and these three times count windows.
constexpr SampleIndex kKeyWindow = kSampleRate / 100;
constexpr int kDuckAttack = 5;
constexpr int kDuckHold = 25;
constexpr int kDuckRelease = 50;

/// The range of the key's level over which the depth sets in.
constexpr double kKneeDb = 10;

class Ducker final : public AudioFilter {
public:
    Ducker(const Audio& key, Ducking ducking) : key_(key), ducking_(ducking) {}

    void process(SampleIndex first, std::span<StereoSample> samples) override {
        if (!window_end_) window_end_ = first - to_samples(kDuckMemorySeconds);
        for (SampleIndex time = first; StereoSample & sample : samples) {
            while (time >= *window_end_) measure_window(*window_end_ += kKeyWindow);
            const double left = static_cast<double>(*window_end_ - time++) / kKeyWindow;
            sample = sample * static_cast<float>(std::lerp(gain_, earlier_gain_, left));
        }
    }

private:
    void measure_window(SampleIndex end) {
        key_.read(end + (kDuckAttack - 1) * kKeyWindow, window_);
        double energy = 1e-20;
        for (const StereoSample sample : window_) energy += sample.peak() * sample.peak();
        const double level_db = 10 * std::log10(energy / kKeyWindow);
        const double wanted =
            std::clamp(0.5 + (level_db - ducking_.threshold_db) / kKneeDb, 0.0, 1.0);

        if (wanted >= held_ || --hold_left_ <= 0) held_ = wanted;
        if (wanted >= share_) hold_left_ = kDuckHold;
        share_ = std::clamp(held_, share_ - 1.0 / kDuckRelease, share_ + 1.0 / kDuckAttack);
        earlier_gain_ = gain_;
        gain_ = gain_of(-share_ * ducking_.depth_db);
    }

    AudioMixer key_;
    Ducking ducking_;
    std::vector<StereoSample> window_ = std::vector<StereoSample>(kKeyWindow);
    std::optional<SampleIndex> window_end_;
    double held_ = 0;  ///< The share of the depth that is being approached.
    int hold_left_ = 0;
    double share_ = 0;
    double earlier_gain_ = 1;
    double gain_ = 1;
};

}  // namespace

Audio ducked(const Audio& input, const Audio& key, Ducking ducking) {
    if (!input || !key || ducking.depth_db == 0) return input;
    return filtered(input, input->extent, FilterFactory::of<Ducker>(0, key, ducking));
}

}  // namespace retrofx::media
