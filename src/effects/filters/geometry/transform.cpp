#include "effects/ops/placement.h"

namespace retrofx::effects {
namespace {

Picture build_transform(const Builder& builder, const Picture& input) {
    const Quad quad = corners_of(builder, input.grid, input.grid);
    const Quad at_rest = quad_of([&](Vec2 unit) { return unit * to_vec2(input.grid); });
    const auto is_same = [](const Signal& a, const Signal& b) {
        return !a.is_animated() && a.at(0) == b.at(0);
    };
    if (std::equal(quad.begin(), quad.end(), at_rest.begin(), is_same)) return input;

    // Keep the input's detail for zooming in. Scaling to the output size first would lose it.
    const Projection projection = projection_onto(input, quad, builder.clock());
    Picture source = input;
    source.output = larger(input.output, projection.largest_size());
    const ImageId moved = projection.fill(builder.graph(), source);

    const Signal background = builder.signal("background");
    if (background.at(0)[3] == 0 && !background.is_animated()) return input.with(moved);
    return input.with(
        builder.add(input.output, alpha_mode_of_color(background),
                    {.shader = "effects/geometry/transform.glsl", .inputs = {{"input", moved}}}));
}

}  // namespace

EffectSpec transform_effect() {
    return {
        {.name = "transform",
         .summary = "Moves, scales, rotates or mirrors the picture inside its frame.",
         .example = R"({"type": "transform", "scale": "1.2 + 0.2 * t", "rotation": -4})",
         .params =
             placement_params() +
             param::Table{param::color("background", "transparent",
                                       "The colour of areas that the picture no longer covers.")}},
        build_transform,
    };
}

}  // namespace retrofx::effects
