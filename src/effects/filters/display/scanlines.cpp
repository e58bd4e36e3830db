#include <cmath>

#include "effects/effect.h"
#include "effects/filters/display/line_spacing.h"

namespace retrofx::effects {
namespace {

Picture build_scanlines(const Builder& builder, const Picture& input) {
    if (builder.signal("strength").is_always(0)) return input;

    const Signal spacing = builder.signal_or("spacing", retro_pixel(input.grid));
    const double widest = builder.clock().largest(spacing);
    const double rows_per_line = widest * ratio(input.output, input.grid).y;
    const bool is_fixed = !spacing.is_animated() && builder.signal("speed").is_always(0);
    const bool is_whole = is_fixed && rows_per_line >= 2 &&
                          std::abs(rows_per_line - std::round(rows_per_line)) < 1e-9;
    builder.warn_if_too_small(input, kMinRowsPerLine / widest, "the scanlines are",
                              is_fixed ? 2 / widest : 0);

    const Signal phase = derive([](double lines) { return lines - std::floor(lines); },
                                builder.clock().cycles(builder.signal("speed")));
    return builder.apply(builder.at_output(input), Access::Pixel,
                         {.shader = "effects/display/scanlines.glsl",
                          .uniforms = {{"spacing", Type::Float, spacing},
                                       {"phase", Type::Float, phase},
                                       graph::flag("is_whole", is_whole)},
                          .stays_in_range = true});
}

}  // namespace

EffectSpec scanlines_effect() {
    return {
        {.name = "scanlines",
         .summary = "Draws the dark gaps between a CRT's scanlines.",
         .details = "Lines too fine for the output fade out to avoid moire.",
         .example = R"({"type": "scanlines", "strength": 0.6})",
         .params =
             {
                 param::number("strength", {0.45, 0, 1}, "How dark the gaps are; 1 is black."),
                 param::number("spacing", {.min = 0.25, .max = 1000},
                               "Grid rows per scanline. The default is 1, or a value that gives "
                               "about 270 lines on a grid of more than 600 rows.")
                     .in_pixels(),
                 param::number("speed", {0, -1000, 1000},
                               "The downward scroll speed, in lines per second."),
             }},
        build_scanlines,
    };
}

}  // namespace retrofx::effects
