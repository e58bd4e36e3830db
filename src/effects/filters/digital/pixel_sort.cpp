#include "effects/effect.h"

namespace retrofx::effects {
namespace {

/// A sort key holds a position in 7 bits, so that it is exact in a float.
constexpr int kMaxSortedLength = 128;

/// Each line is cut into windows, which start at a random offset. The passes rank the pixels of
/// each window, four at a time, and then invert that ranking.
Picture build_pixel_sort(const Builder& builder, const Picture& input) {
    const Picture cells = builder.at_grid(input);
    const std::string& direction = builder["direction"].text();
    const bool is_upright = direction == "up" || direction == "down";
    const Size lines = is_upright ? Size{cells.grid.height, cells.grid.width} : cells.grid;
    const int window = (builder["length"].integer() + 3) / 4 * 4;
    const std::vector<graph::Uniform> uniforms{
        {"window", Type::Int, 1.0 * window},
        {"line_length", Type::Int, 1.0 * lines.width},
        {"seed", Type::Int, builder.shader_seed()},
        graph::flag("is_upright", is_upright),
        graph::flag("is_reversed", direction == "up" || direction == "left")};

    ImageId image = cells.image;
    for (const std::string step : {"levels", "keys", "ranks", "origins"}) {
        image = builder.add({((lines.width - 1) / window + 2) * window / 4, lines.height},
                            AlphaMode::Data,
                            {.shader = "effects/digital/pixel_sort_" + step + ".glsl",
                             .inputs = {{"input", image, Access::Texture}},
                             .uniforms = uniforms,
                             .texelwise = true},
                            PixelFormat::RgbaFloat);
    }
    return builder.apply(cells, Access::Texture,
                         {.shader = "effects/digital/pixel_sort.glsl",
                          .inputs = {{"origins", image, Access::Texture}},
                          .uniforms = uniforms,
                          .texelwise = true,
                          .stays_in_range = true});
}

}  // namespace

EffectSpec pixel_sort_effect() {
    return {
        {.name = "pixel_sort",
         .summary = "Sorts runs of pixels by brightness, which melts them into streaks.",
         .details = "Pixels outside the range from `low` to `high`, and transparent ones, stay in "
                    "place and end a run.",
         .example = R"({"type": "pixel_sort", "direction": "down", "low": 0.1})",
         .params =
             {
                 param::choice("direction", {"right", "left", "down", "up"},
                               "The direction in which brighter pixels move."),
                 param::number("low", {0.25, 0, 1}, "The lowest brightness that is sorted."),
                 param::number("high", {0.9, 0, 1}, "The highest brightness that is sorted."),
                 param::integer(
                     "length", {48, 4, kMaxSortedLength},
                     "The longest run, in grid pixels. It is rounded up to a multiple of 4.")
                     .in_pixels()
                     .constant(),
             }},
        build_pixel_sort,
    };
}

}  // namespace retrofx::effects
