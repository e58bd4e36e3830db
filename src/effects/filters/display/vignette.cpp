#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Picture build_vignette(const Builder& builder, const Picture& input) {
    if (builder.signal("strength").is_always(0)) return input;
    return builder.apply(builder.at_most_output(input), Access::Pixel,
                         {.shader = "effects/display/vignette.glsl", .stays_in_range = true});
}

}  // namespace

EffectSpec vignette_effect() {
    return {
        {.name = "vignette",
         .summary = "Darkens the picture towards its corners.",
         .example = R"({"type": "vignette", "strength": 0.6, "color": "#100020"})",
         .params =
             {
                 param::number("strength", {0.4, 0, 1}, "How dark the corners get; 1 hides them."),
                 param::number("radius", {0.35, 0, 0.99},
                               "The radius of the unaffected centre, where 1 reaches the corners.")
                     .as_share(),
                 param::color("color", "black", "The colour that the corners fade to."),
             }},
        build_vignette,
    };
}

}  // namespace retrofx::effects
