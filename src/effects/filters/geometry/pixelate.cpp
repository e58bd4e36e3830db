#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "effects/effect.h"

namespace retrofx::effects {
namespace {

/// The largest whole factor that leaves at least "lines" pixels across the shorter side.
int auto_factor(const param::Setting& settings, Size size) {
    return std::max(std::min(size.width, size.height) / settings["lines"].integer(), 1);
}

bool is_number(const param::Setting& side) {
    return side.has_value() && side.kind != param::Kind::Choice;
}

/// The "width" or "height" that is "auto", unless a number gives the size.
const param::Setting* auto_side(const param::Setting& settings) {
    const param::Setting& width = settings["width"];
    const param::Setting& height = settings["height"];
    if (is_number(width) || is_number(height)) return nullptr;
    return width.has_value() ? &width : height.has_value() ? &height : nullptr;
}

Size auto_grid(const param::Setting& settings, const Shape& shape) {
    if (shape.has_true_grid || !settings["lines"].has_value()) return shape.grid;
    const double share = 1.0 / auto_factor(settings, shape.grid);
    return scaled(shape.grid, {share, share});
}

Shape reshape_pixelate(const param::Setting& settings, Shape shape) {
    const param::Setting& size = settings["size"];
    const param::Setting& width = settings["width"];
    const param::Setting& height = settings["height"];
    if (size.has_value() && (width.has_value() || height.has_value())) {
        size.fail(R"(give either "size", or "width" and "height")");
    }
    if (shape.has_true_grid && settings["unless_grid"].flag()) return shape;
    if (auto_side(settings) != nullptr) {
        shape.grid = auto_grid(settings, shape);
        return shape;
    }

    Vec2 cell{is_number(width) ? shape.grid.width / width.number() : 0,
              is_number(height) ? shape.grid.height / height.number() : 0};
    if (cell == Vec2{}) cell.x = size.has_value() ? size.number() : 2 * retro_pixel(shape.grid);
    if (cell.x == 0 || cell.y == 0) cell = {cell.x + cell.y, cell.x + cell.y};
    if (settings["whole_factor"].flag()) cell = {std::ceil(cell.x), std::ceil(cell.y)};
    shape.grid = smaller(scaled(shape.grid, {1 / cell.x, 1 / cell.y}), shape.grid);
    return shape;
}

Picture pixelated(const Builder& builder, const Picture& input, Size grid, Size output) {
    const ImageId cells = builder["method"].text() == "center"
                              ? sample_cells(builder.graph(), input.image, grid)
                              : resample(builder.graph(), input.image, grid, input.filter);
    const Filter filter = input.filter == Filter::Nearest ? Filter::Nearest : Filter::Sharp;
    return {cells, grid, output, filter};
}

/// Whether the cells of `grid` look even at the picture's output size.
bool shows_evenly(const Picture& picture, Size grid) {
    const Vec2 cell = ratio(picture.output, grid);
    if (cell.x == std::floor(cell.x) && cell.y == std::floor(cell.y)) return true;
    // The footage's own pixels are worth some blended edges.
    return grid == picture.grid && std::min(cell.x, cell.y) >= 2;
}

Picture pixelated_to_fit(const Builder& builder, const Picture& input, Size grid,
                         const param::Setting& side) {
    if (!builder["lines"].has_value()) return input;
    Size output = input.output;
    if (!shows_evenly(input, grid)) {
        // The cells overhang the output by less than one cell, which the chain cuts off.
        const int cell = auto_factor(builder.settings(), output);
        grid = {(output.width + cell - 1) / cell, (output.height + cell - 1) / cell};
        output = {grid.width * cell, grid.height * cell};
    }
    if (grid == input.grid && output == input.output) return input;

    builder.state(side, side.name == "width" ? "columns" : "rows",
                  side.name == "width" ? grid.width : grid.height,
                  fmt::format("Pixelated to {}", to_string(grid)));
    return pixelated(builder, input, grid, output);
}

Picture build_pixelate(const Builder& builder, const Picture& input) {
    if (builder.has_true_grid() && builder["unless_grid"].flag()) return input;
    const Size grid =
        reshape_pixelate(builder.settings(), {input.output, input.grid, builder.has_true_grid()})
            .grid;
    if (const param::Setting* side = auto_side(builder.settings())) {
        return pixelated_to_fit(builder, input, grid, *side);
    }
    if (grid == input.grid && builder["unless_grid"].flag()) return input;
    return pixelated(builder, input, grid, input.output);
}

param::Spec side_spec(std::string name, param::Unit unit, std::string help) {
    return param::one_of(
        std::move(name),
        {param::integer("", {.min = 1, .max = 16384}, "").in_pixels(unit).constant(),
         param::choice("", {"auto"}, "")},
        std::move(help));
}

}  // namespace

EffectSpec pixelate_effect() {
    return {
        {.name = "pixelate",
         .summary = "Makes the pixels larger, and sets the grid that later effects follow.",
         .details =
             "A given size never makes the grid finer. With no size given, a new pixel is 2 input "
             "pixels wide, or 8 for 1080p.",
         .example = R"({"type": "pixelate", "height": 24})",
         .params =
             {
                 param::number("size", {.min = 1, .max = 16384},
                               "The size of a new pixel, in input grid pixels.")
                     .in_pixels()
                     .constant(),
                 side_spec("height", param::Unit::Grid,
                           "The maximum number of rows. `auto` leaves the choice to `lines`, and "
                           "does nothing without it."),
                 side_spec("width", param::Unit::Columns,
                           "The maximum number of columns, or `auto`. If only `width` or `height` "
                           "is a number, pixels keep their aspect ratio."),
                 param::integer(
                     "lines", {.min = 2, .max = 16384},
                     "With `auto`, footage that has no `grid` is reduced by the largest whole "
                     "factor that leaves this many pixels across its shorter side. If a grid would "
                     "be uneven at the output's size, the output is divided in the same way.")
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
