#include "effects/effect.h"

namespace retrofx::effects {
namespace {

/// With fewer pixels than this from dot to dot, the shader fades the screen.
constexpr double kMinSpacingPx = 4;

Picture build(const Builder& builder, const Picture& input) {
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
         .details = "A patch keeps its mean tone. Dots that the output is too small to show fade "
                    "out rather than make moire. A `blur` before it makes the dots rounder.",
         .example = R"({"type": "halftone", "spacing": 3})",
         .params =
             {
                 param::number("spacing", {.min = 0.25, .max = 1000},
                               "From dot to dot, in grid pixels. Left out, it is a 100th of the "
                               "picture's height."),
                 param::number("angle", {45, -360, 360},
                               "Of the black or only screen, in degrees. Cyan is 30 less, magenta "
                               "30 more and yellow 45 less."),
                 param::color("color", nullptr,
                              "Of a single ink. Left out, the inks are cyan, magenta, yellow and "
                              "black."),
                 param::color("background", "white",
                              "The paper. If it is darker than a single ink, the dots stand for "
                              "the light parts."),
             }},
        build,
    };
}

}  // namespace retrofx::effects
