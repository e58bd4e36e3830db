#include "effects/filters/glitch_damage.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/time.h"

namespace retrofx::effects {
namespace {

using std::numbers::pi;

constexpr double kUsualEvery = 2;

/// What a step leaves to chance, after the rates of red, green and blue.
enum class Chance { Wander = 3, Ripple, Start };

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
      loop_seconds_(loop_seconds) {
    const param::Setting& at = settings_["at"];
    if (at.kind == param::Kind::List) {
        for (const param::Setting& time : at.items()) starts_.push_back(time.moving().at(clip)[0]);
    } else if (at.has_value()) {
        starts_.push_back(at.moving().at(clip)[0]);
    }

    if (settings_["every"].has_value()) {
        every_ = settings_["every"].number();
    } else if (!at.has_value()) {
        every_ = kUsualEvery;
    }
    if (every_ > 0 && loop_seconds) {
        every_ = *loop_seconds / std::max(1.0, std::round(*loop_seconds / every_));
    }
}

std::vector<GlitchDamage::Burst> GlitchDamage::bursts_at(double seconds) const {
    std::vector<Burst> bursts;
    const auto consider = [&](std::int64_t number, double start, double elapsed) {
        const double done = std::floor((elapsed + kTimeSlack) / step_) + 1;
        if (done >= 1 && done <= steps_) bursts.push_back({number, start, static_cast<int>(done)});
    };

    // In a loop, a burst that is still under way at the end carries on at the start.
    for (std::size_t i = 0; i < starts_.size(); ++i) {
        const auto number = -1 - static_cast<std::int64_t>(i);
        consider(number, starts_[i], seconds - starts_[i]);
        if (loop_seconds_) consider(number, starts_[i], seconds + *loop_seconds_ - starts_[i]);
    }
    if (every_ == 0) return bursts;

    const double length = step_ * steps_;
    const double slack = std::max(every_ - length, 0.0);
    const std::int64_t per_lap = loop_seconds_ ? std::llround(*loop_seconds_ / every_) : 0;
    const auto last = static_cast<std::int64_t>((seconds + kTimeSlack) / every_);
    for (std::int64_t slot = last - std::llround(std::ceil(length / every_)); slot <= last;
         ++slot) {
        if (slot < 0 && per_lap == 0) continue;
        const std::int64_t number = per_lap == 0 ? slot : (slot % per_lap + per_lap) % per_lap;
        const double chance = unit_hash(seed_, number, 0, Chance::Start) - 0.5;
        const double delay = slack * (0.5 + settings_["jitter"].number() * chance);
        consider(number, static_cast<double>(number) * every_ + delay,
                 seconds - static_cast<double>(slot) * every_ - delay);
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
    return settings_[key].moving().at(moment)[0];
}

void GlitchDamage::add_burst(const Burst& burst, Shifts& shifts) const {
    const int period = settings_["period"].integer();
    std::array<double, 3> phases{1, 1, 1};
    std::array<double, 3> rates{};
    int top = 0;
    for (int step = 1; step <= burst.steps_done; ++step) {
        const auto chance = [&](auto what) { return unit_hash(seed_, burst.number, step, what); };
        // A step keeps the settings of its own moment, or the damage done would shift about.
        const auto setting = [&](std::string_view key) {
            return number(key, burst.start + (step - 1) * step_);
        };

        const int band = std::min(static_cast<int>(std::lround(setting("band"))), rows_);
        if (step == 1) top = static_cast<int>(chance(Chance::Start) * (rows_ - band + 1));
        top += static_cast<int>((10 - 20 * chance(Chance::Wander)) * std::sqrt(steps_ - step + 1));
        top = std::clamp(top, 0, rows_ - band);

        const double amplitude = std::lerp(setting("min_offset"), setting("max_offset"),
                                           std::sin(pi * (step % period) / period));
        std::array<double, 3> shift{};
        for (std::size_t channel = 0; channel < shift.size(); ++channel) {
            if (phases[channel] >= 1) {
                phases[channel] -= 1;
                rates[channel] = setting("min_rate") + chance(channel) * setting("rate_spread");
            }
            phases[channel] += rates[channel];
            shift[channel] = amplitude * std::sin(2 * pi * phases[channel]);
        }

        const double wave = setting("wave");
        const double wavelength = setting("wavelength");
        for (int row = 0; row < band; ++row) {
            const double ripple =
                wave * std::sin(2 * pi * (row / wavelength + chance(Chance::Ripple)));
            for (std::size_t channel = 0; channel < shift.size(); ++channel) {
                shifts[top + row][channel] += shift[channel] + ripple;
            }
        }
    }
}

}  // namespace retrofx::effects
