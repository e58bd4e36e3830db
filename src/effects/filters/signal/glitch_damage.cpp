#include "effects/filters/signal/glitch_damage.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/time.h"

namespace retrofx::effects {
namespace {

using std::numbers::pi;

constexpr double kDefaultEvery = 2;

/// Keys for a step's random values. Keys 0 to 2 are the red, green and blue rates.
enum class GlitchRandom { Wander = 3, Ripple, Start };

double every_of(const param::Setting& settings) {
    if (settings["every"].has_value()) return settings["every"].number();
    return settings["at"].has_value() ? 0 : kDefaultEvery;
}

}  // namespace

GlitchDamage::GlitchDamage(param::Setting settings, param::Moment clip, double fps, Seed seed,
                           int rows, std::optional<double> loop_seconds)
    : settings_(std::move(settings)),
      clip_(clip),
      fps_(fps),
      seed_(seed),
      rows_(rows),
      step_(settings_["step"].number()),
      steps_(settings_["steps"].integer()),
      schedule_(settings_["at"], clip,
                {.length = step_ * steps_,
                 .every = every_of(settings_),
                 .jitter = settings_["jitter"].number(),
                 .seed = seed,
                 .loop_seconds = loop_seconds}) {}

std::vector<GlitchDamage::Burst> GlitchDamage::bursts_at(double seconds) const {
    std::vector<Burst> bursts;
    for (const Schedule::Event& event : schedule_.under_way(seconds)) {
        const int steps_done = std::min(static_cast<int>(event.elapsed / step_) + 1, steps_);
        bursts.push_back({event.number, event.start, steps_done});
    }
    return bursts;
}

GlitchDamage::Shifts GlitchDamage::shifts_after(const std::vector<Burst>& bursts) const {
    Shifts shifts(rows_);
    for (const Burst& burst : bursts) add_burst(burst, shifts);
    return shifts;
}

double GlitchDamage::number(std::string_view key, double seconds) const {
    param::Moment moment = clip_;
    moment.seconds = seconds;
    moment.frame = std::floor(seconds * fps_ + kTimeSlack);
    return settings_[key].animated().at(moment)[0];
}

void GlitchDamage::add_burst(const Burst& burst, Shifts& shifts) const {
    const int period = settings_["period"].integer();
    std::array<double, 3> phases{1, 1, 1};
    std::array<double, 3> rates{};
    int top = 0;
    for (int step = 1; step <= burst.steps_done; ++step) {
        const auto random = [&](auto what) { return unit_hash(seed_, burst.number, step, what); };
        // Each step uses the settings at its own time, so that earlier shifts do not change.
        const auto setting = [&](std::string_view key) {
            return number(key, burst.start + (step - 1) * step_);
        };

        const int band = std::min(static_cast<int>(std::lround(setting("band"))), rows_);
        if (step == 1) top = static_cast<int>(random(GlitchRandom::Start) * (rows_ - band + 1));
        top += static_cast<int>((10 - 20 * random(GlitchRandom::Wander)) *
                                std::sqrt(steps_ - step + 1));
        top = std::clamp(top, 0, rows_ - band);

        const double amplitude = std::lerp(setting("min_offset"), setting("max_offset"),
                                           std::sin(pi * (step % period) / period));
        std::array<double, 3> shift{};
        for (std::size_t channel = 0; channel < shift.size(); ++channel) {
            if (phases[channel] >= 1) {
                phases[channel] -= 1;
                rates[channel] = setting("min_rate") + random(channel) * setting("rate_spread");
            }
            phases[channel] += rates[channel];
            shift[channel] = amplitude * std::sin(2 * pi * phases[channel]);
        }

        const double wave = setting("wave");
        const double wavelength = setting("wavelength");
        for (int row = 0; row < band; ++row) {
            const double ripple =
                wave * std::sin(2 * pi * (row / wavelength + random(GlitchRandom::Ripple)));
            for (std::size_t channel = 0; channel < shift.size(); ++channel) {
                shifts[top + row][channel] += shift[channel] + ripple;
            }
        }
    }
}

}  // namespace retrofx::effects
