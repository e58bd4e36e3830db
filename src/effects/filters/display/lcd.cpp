#include "effects/effect.h"
#include "effects/ops/temporal_low_pass.h"

namespace retrofx::effects {
namespace {

/// With fewer output pixels per cell than this, the shader mostly fades the grid out.
constexpr double kMinPxPerCell = 2.3;

Picture build_lcd(const Builder& builder, const Picture& input) {
    const bool has_grid = !builder.signal("strength").is_always(0);
    const bool is_drawn = has_grid || !builder.signal("shadow").is_always(0);
    if (!is_drawn && builder.signal("response").is_always(0)) return input;

    Picture cells = temporal_low_pass(builder, builder.at_grid(input), builder.signal("response"));
    cells.filter = Filter::Sharp;
    if (!is_drawn) return cells;

    const Vec2 cell_px = ratio(input.output, input.grid);
    const bool is_whole =
        input.output.width % input.grid.width == 0 && input.output.height % input.grid.height == 0;
    const bool is_too_fine = has_grid && cell_px.y < (is_whole ? 2 : kMinPxPerCell);
    const bool coarsens = is_too_fine && builder["keep_visible"].flag();
    if (coarsens) {
        builder.scene().state({.key = "cell",
                               .value = 2,
                               .message = "Drew the LCD's gaps 2 pixels apart, so that they show",
                               .flag = "a larger --size"});
    } else if (is_too_fine) {
        // Two rows per cell work only if the cell width is also an integer, as it is for square
        // cells.
        const bool is_square =
            std::abs(cell_px.x - cell_px.y) < 0.5 / input.grid.width + 0.5 / input.grid.height;
        builder.warn_if_too_small(input, kMinPxPerCell, "the LCD's cells are",
                                  is_square && cell_px.y != 2 ? 2 : 0);
    }
    const Vec2 cell_count = coarsens ? to_vec2(input.output) * 0.5 : to_vec2(input.grid);
    return builder.apply(builder.at_output(cells), Access::Pixel,
                         {.shader = "effects/display/lcd.glsl",
                          .inputs = {{"cells", cells.image, Access::Texture}},
                          .uniforms = {graph::flag("is_whole", is_whole || coarsens),
                                       {"cell_count", Type::Vec2, cell_count}}});
}

}  // namespace

EffectSpec lcd_effect() {
    return {
        {.name = "lcd",
         .summary = "Shows each grid pixel as a cell of a liquid crystal screen.",
         .details = "Cell brightness compensates for the gaps, except near white and black. Cells "
                    "are sharpest when the output size is an integer multiple of the grid. Detail "
                    "too fine for the output fades out to avoid moire. For a reflective screen, "
                    "set `gap_color` to the colour of a blank cell and add a `shadow`.",
         .example = R"({"type": "lcd", "stripes": 0.4, "shadow": 0.3})",
         .params =
             {
                 param::number("strength", {0.6, 0, 1}, "How clearly the gaps and stripes show."),
                 param::number("gap", {0.2, 0, 0.5}, "The gap width, as a fraction of a cell."),
                 param::color("gap_color", "black", "The colour between the cells."),
                 param::number("stripes", {0, 0, 1},
                               "The strength of the red, green and blue subpixel stripes. They "
                               "need at least 3 output pixels per cell."),
                 param::number("shadow", {0, 0, 1},
                               "The strength of the shadow that dark cells cast on lighter ones."),
                 param::point("shadow_offset", Vec2{0.6, 0.6},
                              "The shadow's offset right and down, in grid pixels.")
                     .in_pixels(),
                 param::number("response", {0, 0, 2},
                               "The time for a cell to complete 90% of a change, in seconds. "
                               "Higher values smear motion."),
                 param::flag("keep_visible", false,
                             "If the output is too small for the grid's cells, draws gaps 2 output "
                             "pixels apart over the whole picture's detail."),
             }},
        build_lcd,
    };
}

}  // namespace retrofx::effects
