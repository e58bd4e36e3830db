#include "effects/effect.h"

namespace retrofx::effects {
namespace {

/// The shader fades the dots out below this spacing.
constexpr double kMinSpacingPx = 4;

Picture build_halftone(const Builder& builder, const Picture& input) {
    const Signal spacing = builder.signal_or("spacing", input.grid.height / 100.0);
    builder.warn_if_too_small(input, kMinSpacingPx / builder.clock().largest(spacing),
                              "the dots are");

    const Picture picture = builder.at_output(input);
    const Signal color = builder.signal_or("color", Vec4{0, 0, 0, 1});
    const AlphaMode alpha_mode =
        combined(combined(builder.alpha_mode_of(input), alpha_mode_of_color(color)),
                 alpha_mode_of_color(builder.signal("background")));
    const double scale = ratio(input.output, input.grid).y;
    const Signal spacing_px = derive([scale](double length) { return length * scale; }, spacing);
    return picture.with(
        builder.add(input.output, alpha_mode,
                    {.shader = "effects/color/halftone.glsl",
                     .inputs = {{"input", picture.image}},
                     .uniforms = {graph::flag("has_color", builder["color"].has_value()),
                                  {"color", Type::Vec4, color},
                                  {"spacing_px", Type::Float, spacing_px}}}));
}

}  // namespace

EffectSpec halftone_effect() {
    return {
        {.name = "halftone",
         .summary = "Prints the picture in dots of ink.",
         .details = "An area keeps its average tone. Dots too small for the output fade out to "
                    "avoid moire. A `blur` before this effect makes the dots rounder.",
         .example = R"({"type": "halftone", "spacing": 3})",
         .params =
             {
                 param::number("spacing", {.min = 0.25, .max = 1000},
                               "The distance between dots, in grid pixels. The default is 1/100 of "
                               "the picture's height.")
                     .in_pixels(),
                 param::number("angle", {45, -360, 360},
                               "The screen angle of the black or single ink, in degrees. Cyan is "
                               "offset by -30, magenta by +30 and yellow by -45."),
                 param::color("color", nullptr,
                              "Prints with one ink of this colour. The default is four inks: cyan, "
                              "magenta, yellow and black."),
                 param::color("background", "white",
                              "The paper colour. If it is darker than the single ink, dots "
                              "represent light areas."),
             }},
        build_halftone,
    };
}

}  // namespace retrofx::effects
