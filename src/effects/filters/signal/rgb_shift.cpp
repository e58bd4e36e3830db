#include <array>
#include <cmath>

#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Picture build_rgb_shift(const Builder& builder, const Picture& input) {
    const bool is_any_given =
        builder["red"].is_given || builder["green"].is_given || builder["blue"].is_given;
    const double fringe = is_any_given ? 0 : std::max(1.0, retro_pixel(input.grid) / 2.0);
    const std::array<graph::Uniform, 3> shifts{{
        {"red", Type::Vec2, builder.signal_or("red", Vec2{fringe, 0})},
        {"green", Type::Vec2, builder.signal_or("green", Vec2{})},
        {"blue", Type::Vec2, builder.signal_or("blue", Vec2{-fringe, 0})},
    }};

    const Picture picture = builder.at_most_output(input);
    const Vec2 scale = ratio(builder.size_of(picture), picture.grid);
    bool is_still = true;
    bool is_whole = true;
    for (const graph::Uniform& shift : shifts) {
        const Vec2 by = shift.signal.is_animated() ? Vec2{0.5, 0.5} : shift.signal.point_at(0);
        is_still &= by == Vec2{};
        is_whole &= !shift.signal.is_animated() && std::fmod(by.x * scale.x, 1) == 0 &&
                    std::fmod(by.y * scale.y, 1) == 0;
    }
    if (is_still) return input;

    return builder.apply(
        picture, Access::Texture,
        {.shader = "effects/signal/rgb_shift.glsl",
         .uniforms = {shifts[0], shifts[1], shifts[2], graph::flag("is_whole", is_whole)}});
}

}  // namespace

EffectSpec rgb_shift_effect() {
    return {
        {.name = "rgb_shift",
         .summary = "Offsets the red, green and blue channels separately.",
         .details = "An omitted channel does not move. If all three are omitted, red and blue move "
                    "one pixel in opposite directions.",
         .example =
             R"json({"type": "rgb_shift", "red": ["2 * sin(3 * t)", 0], "blue": [-1, 0]})json",
         .params =
             {
                 param::point("red", std::nullopt, "The red offset right and down, in grid pixels.")
                     .in_pixels(),
                 param::point("green", std::nullopt,
                              "The green offset right and down, in grid pixels.")
                     .in_pixels(),
                 param::point("blue", std::nullopt,
                              "The blue offset right and down, in grid pixels.")
                     .in_pixels(),
             }},
        build_rgb_shift,
    };
}

}  // namespace retrofx::effects
