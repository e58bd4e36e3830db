#include "effects/ops/low_resolution.h"

#include <cmath>

namespace retrofx::effects {
namespace {

constexpr int kLowResolutionRows = 270;

}  // namespace

Picture low_resolution(const Builder& builder, const Picture& picture, int rows) {
    const Size size = builder.size_of(picture);
    const double factor = std::round(1.0 * size.height / rows);
    if (factor <= 1) return picture;
    return picture.with(builder.add(scaled(size, {1 / factor, 1 / factor}),
                                    builder.alpha_mode_of(picture),
                                    {.shader = "core/subsample.glsl",
                                     .inputs = {{"input", picture.image, Access::Warp}},
                                     .texelwise = true,
                                     .stays_in_range = true}));
}

param::Spec resolution_param(const std::string& subject) {
    return param::choice("resolution", {"full", "low"},
                         "`low` computes " + subject +
                             " from about 270 rows, which is much faster on large footage. The "
                             "picture itself keeps its detail.");
}

Picture at_resolution(const Builder& builder, const Picture& picture) {
    return builder["resolution"].text() == "low"
               ? low_resolution(builder, picture, kLowResolutionRows)
               : picture;
}

}  // namespace retrofx::effects
