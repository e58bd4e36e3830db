#include <cmath>

#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Shape reshape_pixelate(const param::Setting& settings, Shape shape) {
    const param::Setting& size = settings["size"];
    const param::Setting& width = settings["width"];
    const param::Setting& height = settings["height"];
    if (size.has_value() && (width.has_value() || height.has_value())) {
        size.fail(R"(give either "size", or "width" and "height")");
    }
    if (shape.has_true_grid && settings["unless_grid"].flag()) return shape;

    Vec2 cell{width.has_value() ? shape.grid.width / width.number() : 0,
              height.has_value() ? shape.grid.height / height.number() : 0};
    if (cell == Vec2{}) cell.x = size.has_value() ? size.number() : 2 * retro_pixel(shape.grid);
    if (cell.x == 0 || cell.y == 0) cell = {cell.x + cell.y, cell.x + cell.y};
    if (settings["whole_factor"].flag()) cell = {std::ceil(cell.x), std::ceil(cell.y)};
    shape.grid = smaller(scaled(shape.grid, {1 / cell.x, 1 / cell.y}), shape.grid);
    return shape;
}

Picture build_pixelate(const Builder& builder, const Picture& input) {
    const Size grid =
        reshape_pixelate(builder.settings(), {input.output, input.grid, builder.has_true_grid()})
            .grid;
    if (grid == input.grid && builder["unless_grid"].flag()) return input;
    const ImageId cells = builder["method"].text() == "center"
                              ? sample_cells(builder.graph(), input.image, grid)
                              : resample(builder.graph(), input.image, grid, input.filter);
    const Filter filter = input.filter == Filter::Nearest ? Filter::Nearest : Filter::Sharp;
    return {cells, grid, input.output, filter};
}

}  // namespace

EffectSpec pixelate_effect() {
    return {
        {.name = "pixelate",
         .summary = "Makes the pixels larger, and sets the grid that later effects follow.",
         .details = "The grid never becomes finer. With no size given, a new pixel is 2 input "
                    "pixels wide, or 8 for 1080p.",
         .example = R"({"type": "pixelate", "height": 24})",
         .params =
             {
                 param::number("size", {.min = 1, .max = 16384},
                               "The size of a new pixel, in input grid pixels.")
                     .constant(),
                 param::integer("height", {.min = 1, .max = 16384}, "The maximum number of rows.")
                     .constant(),
                 param::integer("width", {.min = 1, .max = 16384},
                                "The maximum number of columns. If only `width` or `height` is "
                                "set, pixels keep their aspect ratio.")
                     .constant(),
                 param::flag("whole_factor", false,
                             "Rounds the new pixel size up to a whole number of input pixels."),
                 param::choice("method", {"average", "center"},
                               "`average` blends each block. `center` takes its centre pixel, "
                               "which keeps colours pure but shimmers in motion."),
                 param::flag("unless_grid", false, "Does nothing if the source has a `grid`."),
             }},
        build_pixelate,
        reshape_pixelate,
    };
}

}  // namespace retrofx::effects
