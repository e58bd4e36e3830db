#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/hash.h"
#include "param/setting.h"

namespace retrofx::effects {

/// When something of a fixed length happens: at given times, and once in each of a row of equal
/// slots. In a loop the slots bend to a whole count, and what the end cuts off carries on at the
/// start.
class Schedule {
public:
    struct Rules {
        double length = 0;    ///< Of one event, in seconds.
        double every = 0;     ///< Of one slot; 0 for none.
        double jitter = 0.8;  ///< How far an event strays within the quiet of its slot.
        Seed seed = 0;
        std::optional<double> loop_seconds;
    };

    struct Event {
        std::int64_t number = 0;  ///< The same in every lap, and so a key for chance.
        double start = 0;
        double elapsed = 0;
    };

    /// The parameter "at": a time, or a list of them.
    static param::Spec at_spec(std::string help);

    /// `clip` gives the duration to times that are written with it.
    Schedule(const param::Setting& at, param::Moment clip, Rules rules);

    std::vector<Event> under_way(double seconds) const;

private:
    std::vector<double> starts_;
    Rules rules_;
};

}  // namespace retrofx::effects
