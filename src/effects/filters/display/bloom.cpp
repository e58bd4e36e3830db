#include "effects/ops/blur.h"
#include "effects/ops/low_resolution.h"

namespace retrofx::effects {
namespace {

Picture build_bloom(const Builder& builder, const Picture& input) {
    const Signal radius = builder.signal_or("radius", input.grid.height / 25.0);
    if (builder.signal("strength").is_always(0) || radius.is_always(0)) return input;

    const Picture picture = builder.at_most_output(input);
    const ImageId glow = blurred(builder, at_resolution(builder, picture),
                                 {.sigma = derive([](double reach) { return reach / 2; }, radius),
                                  .in_light = true,
                                  .threshold = builder.signal("threshold")});
    return builder.apply(picture, Access::Pixel,
                         {.shader = "effects/display/bloom.glsl",
                          .inputs = {{"glow", glow, Access::Texture}},
                          .stays_in_range = true});
}

}  // namespace

EffectSpec bloom_effect() {
    return {
        {.name = "bloom",
         .summary = "Makes bright parts glow.",
         .example = R"({"type": "bloom", "radius": 12, "strength": 0.6})",
         .params =
             {
                 param::number("radius", {.min = 0, .max = 1000},
                               "The glow's radius (two standard deviations), in grid pixels. The "
                               "default is 1/25 of the picture's height.")
                     .in_pixels(),
                 param::number("strength", {0.4, 0, 4},
                               "How much light is added; above 1 it washes out detail."),
                 param::number("threshold", {0.4, 0, 1},
                               "The brightness at which a colour starts to glow."),
                 resolution_param("the glow"),
             }},
        build_bloom,
    };
}

}  // namespace retrofx::effects
