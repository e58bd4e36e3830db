#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/hash.h"
#include "param/setting.h"

namespace retrofx::effects {

/// Schedules events of a fixed length: at given times, and once per regular interval. In a loop,
/// the interval is adjusted to divide the loop's length, and an event that crosses the end wraps to
/// the start.
class Schedule {
public:
    struct Rules {
        double length = 0;    ///< An event's duration, in seconds.
        double every = 0;     ///< The interval in seconds, or 0 for none.
        double jitter = 0.8;  ///< Random delay, as a fraction of the gap between events.
        Seed seed = 0;
        std::optional<double> loop_seconds;
    };

    struct Event {
        std::int64_t number = 0;  ///< The same in every loop, so usable as a random key.
        double start = 0;
        double elapsed = 0;
    };

    /// The parameter "at": a time, or a list of them.
    static param::Spec at_spec(std::string help);

    /// `clip` supplies the duration for time expressions.
    Schedule(const param::Setting& at, param::Moment clip, Rules rules);

    std::vector<Event> under_way(double seconds) const;

private:
    std::vector<double> starts_;
    Rules rules_;
};

}  // namespace retrofx::effects
