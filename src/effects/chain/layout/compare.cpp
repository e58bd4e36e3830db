#include "effects/chain/layout/compare.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace retrofx::effects {
namespace {

constexpr double kWipesPerSecond = 0.25;
/// How far a wipe's edge moves to each side, as a fraction of the width.
constexpr double kWipeReach = 0.42;
constexpr double kDividersInWidth = 480;

}  // namespace

param::Spec compare_spec() {
    return param::choice(
        "compare", {"none", "split", "wipe", "side"},
        "Shows the source without its effects on the left: of the middle, of a moving edge, or "
        "whole, in a picture twice as wide.");
}

Picture compared(const Builder& builder, const std::string& mode, const Picture& before,
                 const Picture& after, Size size) {
    const bool is_side = mode == "side";
    const Signal edge_px = derive(
        [width = size.width](double cycles) {
            return std::floor(width * (0.5 - kWipeReach * std::sin(2 * std::numbers::pi * cycles)) +
                              1e-6);
        },
        builder.clock().cycles(mode == "wipe" ? kWipesPerSecond : 0.0));
    const double divider_px =
        is_side ? 0 : 2 * std::max(std::round(size.width / kDividersInWidth / 2), 1.0);

    Picture result = after.with(builder.add(
        size, combined(builder.alpha_mode_of(before), builder.alpha_mode_of(after)),
        {.shader = "core/compare.glsl",
         .inputs = {{"before", builder.at_output(before).image},
                    {"after",
                     builder.at_output(after).image,
                     Access::Pixel,
                     {size.width - after.output.width, 0}}},
         .uniforms = {{"edge_px", Type::Float, edge_px}, {"divider_px", Type::Float, divider_px}},
         .stays_in_range = true}));
    if (is_side) result.grid.width *= 2;
    result.output = size;
    return result;
}

}  // namespace retrofx::effects
