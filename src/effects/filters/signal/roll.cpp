#include <cmath>

#include "effects/effect.h"
#include "effects/ops/schedule.h"
#include "param/easing.h"

namespace retrofx::effects {
namespace {

constexpr double kDefaultRate = 0.5;

/// The number of rolls so far, when each scheduled event rolls the picture once.
Signal slips(const Builder& builder) {
    const Clock& clock = builder.clock();
    const double length = builder["length"].number();
    const Schedule schedule(builder["at"], clock.moment_at(clock.frames.begin),
                            {.length = length,
                             .every = builder["every"].has_value() ? builder["every"].number() : 0,
                             .seed = builder.seed(),
                             .loop_seconds = clock.loop_seconds});
    return derive(
        [schedule, length, ease = param::find_easing("ease-in-out")](double seconds) {
            double rolls = 0;
            for (const Schedule::Event& slip : schedule.under_way(seconds)) {
                rolls += ease(slip.elapsed / length);
            }
            return rolls;
        },
        clock.running_seconds());
}

Picture build_roll(const Builder& builder, const Picture& input) {
    const bool is_scheduled = builder["at"].is_given || builder["every"].is_given;
    Signal rolls =
        builder.clock().cycles(builder.signal_or("rate", is_scheduled ? 0 : kDefaultRate));
    if (is_scheduled)
        rolls = derive([](double a, double b) { return a + b; }, rolls, slips(builder));
    if (rolls.is_always(0)) return input;

    const Signal turns = derive([](double count) { return count - std::floor(count); }, rolls);
    return builder.apply(builder.at_most_output(input), Access::Texture,
                         {.shader = "effects/signal/roll.glsl",
                          .uniforms = {{"turns", Type::Float, turns}},
                          .texelwise = true,
                          .stays_in_range = true});
}

}  // namespace

EffectSpec roll_effect() {
    return {
        {.name = "roll",
         .summary = "Rolls the picture, with its blanking bar, as when the vertical hold is lost.",
         .details = "`at` and `every` make it slip by one whole picture and lock again. "
                    "Put it before `crt`, so that the glass stays still.",
         .example = R"({"type": "roll", "rate": 0.6})",
         .params =
             {
                 param::number("rate", {.min = -60, .max = 60},
                               "Upward rolls per second; negative values roll down. The default is "
                               "0.5, or 0 with `at` or `every`."),
                 Schedule::at_spec("When slips start, in seconds."),
                 param::number("every", {.min = 0.05, .max = 1e6},
                               "Seconds from one slip to the next, on average.")
                     .constant(),
                 param::number("length", {0.7, 0.01, 60}, "The duration of one slip, in seconds.")
                     .constant(),
                 param::number("bar", {0.09, 0, 1},
                               "The blanking bar's height, as a share of the picture's.")
                     .as_share(),
             }},
        build_roll,
    };
}

}  // namespace retrofx::effects
