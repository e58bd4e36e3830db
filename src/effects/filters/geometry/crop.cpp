#include <cmath>

#include <fmt/core.h>

#include "effects/effect.h"
#include "scene/fit.h"

namespace retrofx::effects {
namespace {

struct Part {
    Offset corner;
    Size cells;
};

Part part_of(const param::Setting& settings, Shape shape) {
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

Shape reshape(const param::Setting& settings, Shape shape) {
    const Size cells = part_of(settings, shape).cells;
    return {scaled(shape.size, ratio(cells, shape.grid)), cells, shape.has_true_grid};
}

Picture build(const Builder& builder, const Picture& input) {
    const Part part = part_of(builder.settings(), {builder.canvas().size, input.grid});
    const Vec2 scale = ratio(builder.size_of(input), input.grid);
    const Offset shift{-static_cast<int>(part.corner.x * scale.x),
                       -static_cast<int>(part.corner.y * scale.y)};
    return {place(builder.graph(), input.image, scaled(part.cells, scale), shift), part.cells,
            scaled(input.output, ratio(part.cells, input.grid)), input.filter};
}

}  // namespace

EffectSpec crop_effect() {
    const auto edge = [](const char* name) {
        return param::integer(name, {0, 0, 16384}, "Grid pixels to cut from that edge.").constant();
    };
    return {
        {.name = "crop",
         .summary = "Cuts the picture's edges off.",
         .details = "What is left gives the chain its shape, and its size if it has none. A crop "
                    "cannot move or be mixed; `transform` and a layer's `region` can.",
         .example = R"({"type": "crop", "aspect": "16 / 9"})",
         .params = {edge("left"), edge("top"), edge("right"), edge("bottom"),
                    param::number(
                        "aspect", {.min = 0.01, .max = 100},
                        "Then keeps the middle part that has this width to a height of 1.")
                        .constant()}},
        build,
        reshape,
    };
}

}  // namespace retrofx::effects
