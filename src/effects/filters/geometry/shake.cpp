#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/effect.h"
#include "effects/ops/smooth_noise.h"

namespace retrofx::effects {
namespace {

constexpr double kRadiansInDegree = std::numbers::pi / 180;
constexpr double kDefaultShareOfHeight = 0.015;
constexpr double kMaxZoom = 4;

/// The minimum zoom that hides the edges at any shift and rotation up to the given ones.
double covering_zoom(Vec2 half, Vec2 shift, double radians) {
    const double lean = std::sin(radians);
    const auto along = [&](double side, double other_side, double reach) {
        return (side + other_side * lean) / std::max(side - std::abs(reach), side / kMaxZoom);
    };
    return std::max(along(half.x, half.y, shift.x), along(half.y, half.x, shift.y));
}

Picture build_shake(const Builder& builder, const Picture& input) {
    const Signal amount = builder.signal_or("amount", kDefaultShareOfHeight * input.grid.height);
    const Signal rotation = builder.signal("rotation");
    const Signal reach =
        derive([](double px, Vec2 axes) { return axes * px; }, amount, builder.signal("axes"));
    if (!reach.is_animated() && reach.point_at(0) == Vec2{} && rotation.is_always(0)) return input;

    const SmoothNoise noise(builder.clock(), builder.signal("rate"), builder.seed());
    const Signal shift = derive(
        [](Vec2 max, double x, double y) {
            return max * Vec2{x, y};
        },
        reach, noise.signal(0), noise.signal(1));

    const bool zooms = builder["edges"].text() == "zoom";
    const Signal turn = derive(
        [zooms, half = to_vec2(input.grid) * 0.5](Vec2 max, double degrees, double swing) {
            const double radians = degrees * kRadiansInDegree;
            return rotated({zooms ? 1 / covering_zoom(half, max, radians) : 1, 0}, radians * swing);
        },
        reach, rotation, noise.signal(2));

    const bool is_bare = builder["edges"].text() == "transparent";
    return input.with(
        builder.add(input.output, is_bare ? AlphaMode::Transparent : builder.alpha_mode_of(input),
                    {.shader = "effects/geometry/shake.glsl",
                     .inputs = {{"input", builder.at_output(input).image, Access::Warp}},
                     .uniforms = {{"grid", Type::Vec2, to_vec2(input.grid)},
                                  {"shift", Type::Vec2, shift},
                                  {"turn", Type::Vec2, turn}},
                     .stays_in_range = true}));
}

}  // namespace

EffectSpec shake_effect() {
    return {
        {.name = "shake",
         .summary = "Shakes the picture along a smooth random path.",
         .details = "A `rate` of 1 looks like a handheld camera. For an impact, animate `amount` "
                    "with keys that jump up and decay.",
         .example = R"({"type": "shake", "amount": 4, "rotation": 1})",
         .params =
             {
                 param::number("amount", {.min = 0, .max = 4096},
                               "The maximum offset in each direction, in grid pixels. The default "
                               "is 1.5% of the picture's height.")
                     .in_pixels(),
                 param::point("axes", Vec2{1, 1},
                              "Scales `amount` horizontally and vertically; [0, 1] shakes only up "
                              "and down."),
                 param::number("rotation", {0, 0, 45}, "The maximum rotation, in degrees."),
                 param::number("rate", {10, 0, 1000},
                               "The approximate maximum number of cycles per second."),
                 param::choice("edges", {"zoom", "mirror", "transparent"},
                               "How exposed edges are filled. `zoom` enlarges the picture just "
                               "enough to hide them."),
             }},
        build_shake,
    };
}

}  // namespace retrofx::effects
