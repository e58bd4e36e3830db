#include "effects/ops/low_resolution.h"

#include <cmath>

namespace retrofx::effects {
namespace {

constexpr int kLowResolutionRows = 270;

}  // namespace

ImageId subsampled(const Builder& builder, ImageId image, Size size) {
    return builder.add(size, builder.graph()[image].alpha_mode,
                       {.shader = "core/subsample.glsl",
                        .inputs = {{"input", image, Access::Warp}},
                        .texelwise = true,
                        .stays_in_range = true});
}

Picture low_resolution(const Builder& builder, const Picture& picture, int rows) {
    const Size size = builder.size_of(picture);
    const double factor = std::round(1.0 * size.height / rows);
    if (factor <= 1) return picture;
    const Size small = scaled(size, {1 / factor, 1 / factor});
    const bool has_copy = picture.small_copy && builder.graph()[*picture.small_copy].size == small;
    return picture.with(has_copy ? *picture.small_copy : subsampled(builder, picture.image, small));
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
