#include <cmath>

#include "effects/effect.h"
#include "effects/ops/smooth_noise.h"

namespace retrofx::effects {
namespace {

Picture build_flicker(const Builder& builder, const Picture& input) {
    const Signal amount = builder.signal("amount");
    const bool hums = !builder.signal("hum").is_always(0);
    if (amount.is_always(0) && !hums) return input;

    const SmoothNoise noise(builder.clock(), builder.signal("rate"), builder.seed());
    const Signal gain =
        derive([](double max, double swing) { return 1 + max * swing; }, amount, noise.signal(0));
    const Signal hum_turns = derive([](double cycles) { return cycles - std::floor(cycles); },
                                    builder.clock().cycles(builder.signal("hum_rate")));
    return builder.apply(builder.at_most_output(input), Access::Pixel,
                         {.shader = "effects/signal/flicker.glsl",
                          .uniforms = {{"gain", Type::Float, gain},
                                       {"hum_turns", Type::Float, hums ? hum_turns : 0.0}}});
}

}  // namespace

EffectSpec flicker_effect() {
    return {
        {.name = "flicker",
         .summary = "Varies the brightness randomly, like a failing power supply.",
         .details = "The average brightness is unchanged. A large `amount` at 3 to 30 Hz can harm "
                    "people with photosensitive epilepsy.",
         .example = R"({"type": "flicker", "amount": 0.1, "hum": 0.08})",
         .params =
             {
                 param::number("amount", {0.06, 0, 1},
                               "The maximum change, as a fraction of the brightness."),
                 param::number("rate", {12, 0, 1000},
                               "The approximate maximum number of cycles per second."),
                 param::number("hum", {0, 0, 1},
                               "The depth of mains hum: a broad, dark band that drifts upwards."),
                 param::number("hum_rate", {0.25, -60, 60},
                               "Passes of the hum band per second. Negative values move it down."),
             }},
        build_flicker,
    };
}

}  // namespace retrofx::effects
