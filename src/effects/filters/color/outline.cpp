#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Picture build_outline(const Builder& builder, const Picture& input) {
    if (builder.signal("strength").is_always(0)) return input;
    return builder.apply(builder.at_grid(input), Access::Texture,
                         {.shader = "effects/color/outline.glsl", .texelwise = true});
}

}  // namespace

EffectSpec outline_effect() {
    return {
        {.name = "outline",
         .summary = "Draws a dark line, one grid pixel wide, along the edges of shapes.",
         .details = "The line is on the darker side of an edge, so light text stays whole. Edges "
                    "between two hues count too, which keeps a sprite visible in a palette of one "
                    "hue.",
         .example = R"({"type": "outline", "strength": 0.8})",
         .params =
             {
                 param::number("strength", {0.6, 0, 1}, "How dark the line is; 1 is black."),
                 param::number("threshold", {0.2, 0.01, 1},
                               "The difference in any channel that draws a line of half strength."),
             }},
        build_outline,
    };
}

}  // namespace retrofx::effects
