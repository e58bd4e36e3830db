#include "effects/effect.h"
#include "effects/ops/temporal_low_pass.h"

namespace retrofx::effects {
namespace {

/// With fewer pixels than this to a cell, the shader has faded most of the grid out.
constexpr double kMinPxPerCell = 2.3;

Picture build(const Builder& builder, const Picture& input) {
    const bool has_grid = !builder.signal("strength").is_always(0);
    const bool is_drawn = has_grid || !builder.signal("shadow").is_always(0);
    if (!is_drawn && builder.signal("response").is_always(0)) return input;

    Picture cells = temporal_low_pass(builder, builder.at_grid(input), builder.signal("response"));
    cells.filter = Filter::Sharp;
    if (!is_drawn) return cells;

    const Vec2 cell_px = ratio(input.output, input.grid);
    const bool is_whole =
        input.output.width % input.grid.width == 0 && input.output.height % input.grid.height == 0;
    if (has_grid && cell_px.y < (is_whole ? 2 : kMinPxPerCell)) {
        // Two rows a cell will do only if a cell's width is whole too, which it is if cells are
        // square.
        const bool is_square =
            std::abs(cell_px.x - cell_px.y) < 0.5 / input.grid.width + 0.5 / input.grid.height;
        builder.warn_if_too_small(input, kMinPxPerCell, "the LCD's cells are",
                                  is_square && cell_px.y != 2 ? 2 : 0);
    }
    return builder.apply(builder.at_output(cells), Access::Pixel,
                         {.shader = "effects/display/lcd.glsl",
                          .inputs = {{"cells", cells.image, Access::Texture}},
                          .uniforms = {graph::flag("is_whole", is_whole)}});
}

}  // namespace

EffectSpec lcd_effect() {
    return {
        {.name = "lcd",
         .summary = "Shows each grid pixel as a cell of a liquid crystal screen.",
         .details = "Cells make up for the light that the gaps take or add, except near white and "
                    "black. They are sharpest when the output is a whole multiple of the grid. "
                    "Detail that the output is too small to show fades out rather than make moire. "
                    "For a reflective screen, give `gap_color` the colour of a blank cell, and add "
                    "a `shadow`.",
         .example = R"({"type": "lcd", "stripes": 0.4, "shadow": 0.3})",
         .params =
             {
                 param::number("strength", {0.6, 0, 1}, "How clearly the gaps and stripes show."),
                 param::number("gap", {0.2, 0, 0.5}, "Its width, as a share of a cell's."),
                 param::color("gap_color", "black", "What shows between the cells."),
                 param::number("stripes", {0, 0, 1},
                               "Parts each cell into red, green and blue. It takes 3 output pixels "
                               "to a cell."),
                 param::number("shadow", {0, 0, 1},
                               "How much light a dark cell takes from a lighter one."),
                 param::point("shadow_offset", Vec2{0.6, 0.6}, "Grid pixels right and down."),
                 param::number("response", {0, 0, 2},
                               "Seconds in which a cell makes 90% of a change. What moves smears."),
             }},
        build,
    };
}

}  // namespace retrofx::effects
