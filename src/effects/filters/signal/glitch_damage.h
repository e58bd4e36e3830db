#pragma once

#include <array>
#include <vector>

#include "base/hash.h"
#include "effects/ops/schedule.h"
#include "param/animated.h"
#include "param/setting.h"

namespace retrofx::effects {

/// Computes the glitch effect's row shifts at any time, independently of the frame rate.
class GlitchDamage {
public:
    /// `clip` supplies the duration and the seed for animated settings.
    GlitchDamage(param::Setting settings, param::Moment clip, double fps, Seed seed, int rows,
                 std::optional<double> loop_seconds);

    struct Burst {
        std::int64_t number = 0;
        double start = 0;
        int steps_done = 0;

        bool operator==(const Burst&) const = default;
    };

    /// The bursts that are active at this time.
    std::vector<Burst> bursts_at(double seconds) const;

    /// How far right each row's red, green and blue have been shifted, in grid pixels.
    using Shifts = std::vector<std::array<double, 3>>;
    Shifts shifts_after(const std::vector<Burst>& bursts) const;

private:
    void add_burst(const Burst& burst, Shifts& shifts) const;
    double number(std::string_view key, double seconds) const;

    param::Setting settings_;
    param::Moment clip_;
    double fps_;
    Seed seed_;
    int rows_;
    double step_;
    int steps_;
    Schedule schedule_;
};

}  // namespace retrofx::effects
