#include "effects/effect.h"
#include "effects/filters/display/glass.h"

namespace retrofx::effects {
namespace {

Picture build_curvature(const Builder& builder, const Picture& input) {
    const bool has_border = builder["border"].flag();
    if (builder.signal("amount").is_always(0) && !has_border) return input;

    const Picture picture = builder.at_output(input);
    const AlphaMode edge = alpha_mode_of_color(builder.signal("border_color"));
    const Signal corner = builder.signal_or("corner_radius", input.grid.height / 25.0);
    const bool is_gentle = builder.clock().largest(builder.signal("amount")) <= kMaxGentleCurve;
    return picture.with(builder.add(picture.output,
                                    has_border ? combined(builder.alpha_mode_of(picture), edge)
                                               : builder.alpha_mode_of(picture),
                                    {.shader = "effects/display/curvature.glsl",
                                     .prelude = is_gentle ? "#define GENTLE_WARP\n" : "",
                                     .inputs = {{"input", picture.image, Access::Warp}},
                                     .uniforms = {{"corner_radius", Type::Float, corner},
                                                  {"grid", Type::Vec2, to_vec2(picture.grid)}},
                                     .stays_in_range = true}));
}

}  // namespace

EffectSpec curvature_effect() {
    return {
        {.name = "curvature",
         .summary = "Applies barrel distortion, like the curved glass of a CRT.",
         .details = "Scanlines placed before it bend with it, without moire.",
         .example = R"({"type": "curvature", "amount": 0.15, "border": true})",
         .params =
             {
                 param::number("amount", {0.12, 0, 1},
                               "The amount of distortion; 0 is flat. The corners stay in place, so "
                               "the middle of each edge is cropped by a quarter of this value."),
                 param::flag(
                     "border", false,
                     "Shrinks the result so that nothing is cropped, which leaves a border."),
                 param::number("corner_radius", {.min = 0, .max = 10000},
                               "The border's corner radius, in grid pixels. The default is 1/25 of "
                               "the picture's height.")
                     .in_pixels(),
                 param::color("border_color", "black", "The colour of the border."),
             }},
        build_curvature,
    };
}

}  // namespace retrofx::effects
