#include "media/audio/filters/synth.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <utility>

namespace retrofx::media {
namespace {

constexpr double kMainsHertz = 60;
constexpr double kLineHertz = 15734;

/// The building blocks of a sound, at one sample of it.
struct Instant {
    SampleIndex index;
    Seed seed;
    double t = seconds_in(index);

    double sine(double hertz) const { return std::sin(2 * std::numbers::pi * hertz * t); }
    double decay(double seconds) const { return std::exp(-t / seconds); }
    double random(SampleIndex key) const { return 2 * unit_hash(seed, key) - 1; }
    double white() const { return random(index); }

    /// Noise with little energy above `hertz`.
    double noise_below(double hertz) const {
        const double knots = 2 * hertz * t;
        const auto knot = static_cast<SampleIndex>(knots);
        return std::lerp(random(~knot), random(~(knot + 1)), knots - std::floor(knots));
    }

    /// The sparks of a tube's face as it gains or loses its charge.
    double crackle() const { return unit_hash(seed, index / 48, 0) < 0.06 ? white() : 0; }
};

/// Steps of 40 ms, each a stuck tone, coarse noise or a gap.
double glitch_sound(const Instant& now) {
    const SampleIndex step = now.index / (kSampleRate / 25);
    const double kind = unit_hash(now.seed, step, 0);
    const double hertz = 70 * std::exp2(5.5 * unit_hash(now.seed, step, 1));
    if (kind < 0.15) return 0;
    if (kind < 0.55) return std::copysign(0.16, now.sine(hertz));
    return 0.3 * now.random(static_cast<SampleIndex>(4 * hertz * now.t));
}

/// The switch clicks, the degaussing coil hums, and the line transformer starts to whine.
double power_on_sound(const Instant& now) {
    const double hum =
        now.sine(kMainsHertz) + 0.7 * now.sine(2 * kMainsHertz) + 0.4 * now.sine(3 * kMainsHertz);
    return 0.5 * now.noise_below(3000) * now.decay(0.004) + 0.22 * hum * now.decay(0.13) +
           0.2 * now.crackle() * now.decay(0.2) +
           0.004 * now.sine(kLineHertz) * (1 - now.decay(0.1));
}

/// The switch clicks, and the pitch falls as the deflection dies.
double power_off_sound(const Instant& now) {
    constexpr double kFallSeconds = 0.07;
    const double cycles = 70 * now.t + 2400 * kFallSeconds * (1 - now.decay(kFallSeconds));
    return 0.5 * now.noise_below(3000) * now.decay(0.004) +
           0.3 * std::sin(2 * std::numbers::pi * cycles) * now.decay(0.1) +
           0.15 * now.crackle() * now.decay(0.2);
}

/// The key strikes, and the board resonates. Every key differs a little.
double key_sound(const Instant& now) {
    const double own = unit_hash(now.seed, 0, 0);
    return (0.35 + 0.15 * own) * (now.noise_below(4000 + 2000 * own) * now.decay(0.003) +
                                  0.5 * now.sine(230 + 120 * own) * now.decay(0.009));
}

double sound_at(Sound sound, const Instant& now) {
    switch (sound) {
        case Sound::Hiss: return std::numbers::sqrt3 * now.white();
        case Sound::Static:
            return (0.25 * now.noise_below(5000) + 0.1 * now.white()) *
                   (1 + 0.3 * now.sine(kMainsHertz));
        case Sound::Glitch: return glitch_sound(now);
        case Sound::PowerOn: return power_on_sound(now);
        case Sound::PowerOff: return power_off_sound(now);
        case Sound::KeyClick: return key_sound(now);
        case Sound::Blip: return 0.07 * now.sine(1760) * now.decay(0.008);
        case Sound::Bell: break;
    }
    return 0.2 * (now.sine(880) + now.sine(2640) / 3 + now.sine(4400) / 5);
}

class Synthesiser final : public AudioFilter {
public:
    Synthesiser(std::shared_ptr<const std::vector<Cue>> cues, Envelope volume)
        : cues_(std::move(cues)), volume_(std::move(volume)), unfinished_(cues_->begin()) {}

    void process(SampleIndex first, std::span<StereoSample> samples) override {
        const SampleRange block{first, first + std::ssize(samples)};
        if (volume_.constant_over(block) == 0.0) return;
        while (unfinished_ != cues_->end() && range_of(*unfinished_).end <= first) ++unfinished_;
        std::vector<double> sum(samples.size());
        for (auto cue = unfinished_; cue != cues_->end() && range_of(*cue).begin < block.end;
             ++cue) {
            add(*cue, block, sum);
        }
        volume_.apply(first, sum);
        std::ranges::transform(sum, samples.begin(), [](double level) {
            return StereoSample{1, 1} * static_cast<float>(level);
        });
    }

    static SampleRange range_of(const Cue& cue) {
        return {to_samples(cue.start), to_samples(cue.start + cue.length)};
    }

private:
    static void add(const Cue& cue, SampleRange block, std::span<double> sum) {
        constexpr double kFadeOutSamples = 0.005 * kSampleRate;
        const SampleRange range = range_of(cue);
        const SampleRange heard = intersection(range, block);
        const SampleIndex period = to_samples(cue.period);
        for (SampleIndex time = heard.begin; time < heard.end; ++time) {
            const SampleIndex index =
                period > 0 ? (time % period + period) % period : time - range.begin;
            const double fade =
                std::min(static_cast<double>(range.end - time) / kFadeOutSamples, 1.0);
            sum[time - block.begin] += fade * sound_at(cue.sound, {index, cue.seed});
        }
    }

    std::shared_ptr<const std::vector<Cue>> cues_;  ///< In order of their starts.
    Envelope volume_;
    std::vector<Cue>::const_iterator unfinished_;
};

}  // namespace

Audio synthesised(std::vector<Cue> cues, const Envelope& volume) {
    if (cues.empty() || volume.support().empty()) return nullptr;
    std::ranges::stable_sort(cues, {}, &Cue::start);
    SampleRange extent = Synthesiser::range_of(cues.front());
    for (const Cue& cue : cues) extent.end = std::max(extent.end, Synthesiser::range_of(cue).end);
    return filtered(nullptr, extent,
                    FilterFactory::of<Synthesiser>(
                        0, std::make_shared<const std::vector<Cue>>(std::move(cues)), volume));
}

}  // namespace retrofx::media
