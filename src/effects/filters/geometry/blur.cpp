#include "effects/ops/blur.h"

namespace retrofx::effects {
namespace {

Picture build_blur(const Builder& builder, const Picture& input) {
    const Signal radius = builder.signal_or("radius", input.grid.height / 60.0);
    const double widest = builder.clock().largest(radius);
    if (widest == 0) return input;

    // The downscale chosen for the largest radius already blurs by a quarter of that radius, so
    // smaller radii blend with the sharp input.
    const Signal share =
        derive([widest](double now) { return std::min(4 * now / widest, 1.0); }, radius);
    const Picture picture = builder.at_most_output(input);
    const ImageId soft = blurred(builder, picture,
                                 {.sigma = derive([](double reach) { return reach / 2; }, radius)});
    Picture result = builder.apply(picture, Access::Pixel,
                                   {.shader = "effects/geometry/blur.glsl",
                                    .inputs = {{"soft", soft, Access::Texture}},
                                    .uniforms = {{"share", Type::Float, share}}});
    if (!radius.is_animated()) result.filter = Filter::Linear;
    return result;
}

}  // namespace

EffectSpec blur_effect() {
    return {
        {.name = "blur",
         .summary = "A Gaussian blur.",
         .example = R"({"type": "blur", "radius": {"keys": [[0, 8], [1, 0, "ease-out"]]}})",
         .params = {param::number("radius", {.min = 0, .max = 1000},
                                  "The blur radius (two standard deviations), in grid pixels. The "
                                  "default is 1/60 of the picture's height.")
                        .in_pixels()}},
        build_blur,
    };
}

}  // namespace retrofx::effects
