#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Picture build_noise(const Builder& builder, const Picture& input) {
    if (builder.signal("amount").is_always(0)) return input;
    const double default_size = std::max(1.0, retro_pixel(input.grid) / 2.0);
    return builder.apply(
        builder.at_most_output(input), Access::Pixel,
        {.shader = "effects/signal/noise.glsl",
         .uniforms = {{"size", Type::Float, builder.signal_or("size", default_size)},
                      {"seed", Type::Int, builder.shader_seed(builder.signal("rate"))}}});
}

}  // namespace

EffectSpec noise_effect() {
    return {
        {.name = "noise",
         .summary = "Adds random grain.",
         .details = "Animated grain compresses very poorly. A lower `rate` or a larger `size` "
                    "makes much smaller files.",
         .example = R"({"type": "noise", "amount": 0.06, "rate": 12})",
         .params =
             {
                 param::number("amount", {0.03, 0, 1},
                               "The grain's standard deviation, where 1 is black to white."),
                 param::number(
                     "size", {.min = 1, .max = 256},
                     "The grain size, in grid pixels. The default is 1, or 2 for a 1080p grid.")
                     .in_pixels(),
                 param::number("color", {0.3, 0, 1}, "0 is grey grain, and 1 is coloured."),
                 param::number("rate", {30, 0, 1000}, "Grain updates per second; 0 freezes it."),
             }},
        build_noise,
    };
}

}  // namespace retrofx::effects
