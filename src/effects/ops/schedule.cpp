#include "effects/ops/schedule.h"

#include <algorithm>
#include <cmath>

#include "base/time.h"

namespace retrofx::effects {
namespace {

/// A hash key distinct from the small keys that callers combine with an event's number.
constexpr int kDelayKey = 5;

}  // namespace

param::Spec Schedule::at_spec(std::string help) {
    const param::Spec time = param::seconds("", std::nullopt, "");
    return param::one_of("at", {param::list("", time, ""), time}, std::move(help));
}

Schedule::Schedule(const param::Setting& at, param::Moment clip, Rules rules) : rules_(rules) {
    if (at.kind == param::Kind::List) {
        for (const param::Setting& time : at.items())
            starts_.push_back(time.animated().at(clip)[0]);
    } else if (at.has_value()) {
        starts_.push_back(at.animated().at(clip)[0]);
    }
    if (const auto& period = rules.loop_seconds; period && rules.every > 0) {
        rules_.every = *period / std::max(1.0, std::round(*period / rules.every));
    }
}

std::vector<Schedule::Event> Schedule::under_way(double seconds) const {
    const auto& [length, every, jitter, seed, period] = rules_;
    std::vector<Event> events;
    const auto consider = [&](std::int64_t number, double start, double elapsed) {
        elapsed += kTimeSlack;
        if (elapsed >= 0 && elapsed < rules_.length) events.push_back({number, start, elapsed});
    };

    for (std::size_t i = 0; i < starts_.size(); ++i) {
        const auto number = -1 - static_cast<std::int64_t>(i);
        consider(number, starts_[i], seconds - starts_[i]);
        if (period) consider(number, starts_[i], seconds + *period - starts_[i]);
    }
    if (every == 0) return events;

    const double quiet = std::max(every - length, 0.0);
    const std::int64_t per_loop = period ? std::llround(*period / every) : 0;
    const auto last = static_cast<std::int64_t>((seconds + kTimeSlack) / every);
    for (std::int64_t slot = last - std::llround(std::ceil(length / every)); slot <= last; ++slot) {
        if (slot < 0 && per_loop == 0) continue;
        const std::int64_t number = per_loop == 0 ? slot : (slot % per_loop + per_loop) % per_loop;
        const double delay = quiet * (0.5 + jitter * (unit_hash(seed, number, 0, kDelayKey) - 0.5));
        consider(number, static_cast<double>(number) * every + delay,
                 seconds - static_cast<double>(slot) * every - delay);
    }
    return events;
}

}  // namespace retrofx::effects
