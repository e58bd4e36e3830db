#include <cmath>

#include <fmt/core.h>

#include "effects/effect.h"
#include "scene/fit.h"

namespace retrofx::effects {
namespace {

struct CropArea {
    Offset corner;
    Size cells;
};

CropArea crop_area_of(const param::Setting& settings, Shape shape) {
    const int left = settings["left"].integer();
    const int top = settings["top"].integer();
    const Size inside{shape.grid.width - left - settings["right"].integer(),
                      shape.grid.height - top - settings["bottom"].integer()};
    if (inside.width < 1 || inside.height < 1) {
        settings.fail(
            fmt::format("this crop leaves nothing of a grid of {}", to_string(shape.grid)));
    }
    if (!settings["aspect"].has_value()) return {{left, top}, inside};

    const Vec2 shown = to_vec2(inside) * ratio(shape.size, shape.grid);
    const double narrowing = settings["aspect"].number() * shown.y / shown.x;
    const Size cells = scaled(inside, {std::min(narrowing, 1.0), std::min(1 / narrowing, 1.0)});
    const Offset within = centred(cells, inside);
    return {{left + within.x, top + within.y}, cells};
}

Shape reshape_crop(const param::Setting& settings, Shape shape) {
    const Size cells = crop_area_of(settings, shape).cells;
    return {scaled(shape.size, ratio(cells, shape.grid)), cells, shape.has_true_grid};
}

Picture build_crop(const Builder& builder, const Picture& input) {
    const CropArea part = crop_area_of(builder.settings(), {builder.canvas().size, input.grid});
    const Vec2 scale = ratio(builder.size_of(input), input.grid);
    const Offset shift{-static_cast<int>(part.corner.x * scale.x),
                       -static_cast<int>(part.corner.y * scale.y)};
    return {place(builder.graph(), input.image, scaled(part.cells, scale), shift), part.cells,
            scaled(input.output, ratio(part.cells, input.grid)), input.filter};
}

}  // namespace

EffectSpec crop_effect() {
    const auto edge = [](const char* name, param::Unit unit) {
        return param::integer(name, {0, 0, 16384}, "Grid pixels to cut from that edge.")
            .in_pixels(unit)
            .constant();
    };
    return {
        {.name = "crop",
         .summary = "Cuts the picture's edges off.",
         .details =
             "The cropped area sets the chain's aspect ratio, and its size if none is given. A "
             "crop cannot be animated or mixed; use `transform` or a layer's `region` for that.",
         .example = R"({"type": "crop", "aspect": "16 / 9"})",
         .params = {edge("left", param::Unit::Columns), edge("top", param::Unit::Grid),
                    edge("right", param::Unit::Columns), edge("bottom", param::Unit::Grid),
                    param::number("aspect", {.min = 0.01, .max = 100},
                                  "After the edges are cut, crops to this aspect ratio (width / "
                                  "height) around the centre.")
                        .constant()}},
        build_crop,
        reshape_crop,
    };
}

}  // namespace retrofx::effects
