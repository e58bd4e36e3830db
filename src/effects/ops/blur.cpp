#include "effects/ops/blur.h"

#include <cmath>

#include "graph/loops.h"

namespace retrofx::effects {
namespace {

// With a smaller sigma in downscaled pixels, upscaling shows diamond artefacts.
constexpr double kMinReducedSigma = 2;
constexpr double kReachInSigmas = 3.2;
constexpr double kMaxReduction = 128;

// A CPU reads 32-bit floats faster than half floats, and these images are small.
constexpr PixelFormat kFormat = PixelFormat::RgbaFloat;

int reduced_side(int side, double sigma_px) {
    const double factor = std::clamp(std::floor(sigma_px / kMinReducedSigma), 1.0, kMaxReduction);
    return static_cast<int>(std::ceil(side / factor));
}

/// Blurs along one axis. `scale` converts grid pixels to image pixels.
ImageId blur_along(const Builder& builder, ImageId image, Vec2 direction, const Signal& sigma,
                   double scale, bool was_reduced) {
    // Downscaling and upscaling already add this much variance.
    const double already = was_reduced ? 0.25 : 0;
    const Signal sigma_px = derive(
        [=](double grid_px) {
            return std::sqrt(std::max(std::pow(grid_px * scale, 2) - already, 1e-3));
        },
        sigma);
    const double reach = std::ceil(kReachInSigmas * builder.clock().largest(sigma_px));
    return builder.add(builder.graph()[image].size, AlphaMode::Data,
                       {.shader = "core/gaussian.glsl",
                        .inputs = {{"input", image, Access::Texture}},
                        .uniforms = {{"direction", Type::Vec2, direction},
                                     {"sigma_px", Type::Float, sigma_px},
                                     {"reach_px", Type::Int, reach},
                                     graph::loop_iterations(reach + 1)}},
                       kFormat);
}

}  // namespace

ImageId blurred(const Builder& builder, const Picture& picture, const Blur& blur) {
    const Size size = builder.size_of(picture);
    const Vec2 widest_px = ratio(size, picture.grid) * builder.clock().largest(blur.sigma);
    const Size small{reduced_side(size.width, widest_px.x), reduced_side(size.height, widest_px.y)};

    // A bilinear read covers 2x2 pixels, but blends them before the threshold is applied. A
    // one-pixel highlight in pixel art would then flicker as it moved.
    const bool reads_each_pixel = retro_pixel(size) == 1;
    const auto taps = [&](double length) {
        if (!reads_each_pixel) return std::ceil(length / 2);
        return length == std::floor(length) ? length : std::ceil(length) + 1;
    };
    const Vec2 cell = ratio(size, small);
    const ImageId reduced =
        builder.add(small, AlphaMode::Data,
                    {.shader = "core/reduce.glsl",
                     .inputs = {{"input", picture.image, Access::Texture}},
                     .uniforms = {{"taps", Type::Vec2, Vec2{taps(cell.x), taps(cell.y)}},
                                  graph::flag("reads_each_pixel", reads_each_pixel),
                                  {"threshold", Type::Float, blur.threshold},
                                  graph::flag("in_light", blur.in_light)}},
                    kFormat);

    const Vec2 scale = ratio(small, picture.grid);
    const ImageId across = blur_along(builder, reduced, {1, 0}, blur.sigma, scale.x, cell.x > 1);
    return blur_along(builder, across, {0, 1}, blur.sigma, scale.y, cell.y > 1);
}

}  // namespace retrofx::effects
