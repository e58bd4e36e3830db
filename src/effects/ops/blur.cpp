#include "effects/ops/blur.h"

#include <cmath>
#include <variant>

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
    return builder.add(builder.graph()[image].size, builder.graph()[image].alpha_mode,
                       {.shader = "core/gaussian.glsl",
                        .inputs = {{"input", image, Access::Texture}},
                        .uniforms = {{"direction", Type::Vec2, direction},
                                     {"sigma_px", Type::Float, sigma_px},
                                     {"reach_px", Type::Int, reach},
                                     graph::loop_iterations(reach + 1)}},
                       kFormat);
}

/// The premultiplied image that is blurred, averaged down to `small`.
ImageId reduced(const Builder& builder, const Picture& picture, const Blur& blur, Size small) {
    graph::Graph& graph = builder.graph();
    const bool stays_opaque =
        builder.alpha_mode_of(picture) == AlphaMode::Opaque && blur.threshold.is_always(0);
    if (stays_opaque && !blur.in_light && graph[picture.image].format == PixelFormat::Rgba8) {
        const ImageId shrunk = resample(graph, picture.image, small, picture.filter);
        if (shrunk == picture.image || std::holds_alternative<graph::Feed>(graph[shrunk].work)) {
            return shrunk;
        }
    }

    // A bilinear read covers 2x2 pixels, but blends them before the threshold is applied. A
    // one-pixel highlight in pixel art would then flicker as it moved.
    const Size size = builder.size_of(picture);
    const bool reads_each_pixel = retro_pixel(size) == 1;
    const auto taps = [&](double length) {
        if (!reads_each_pixel) return std::ceil(length / 2);
        return length == std::floor(length) ? length : std::ceil(length) + 1;
    };
    const Vec2 cell = ratio(size, small);
    return builder.add(small, stays_opaque ? AlphaMode::Opaque : AlphaMode::Data,
                       {.shader = "core/reduce.glsl",
                        .inputs = {{"input", picture.image, Access::Texture}},
                        .uniforms = {{"taps", Type::Vec2, Vec2{taps(cell.x), taps(cell.y)}},
                                     graph::flag("reads_each_pixel", reads_each_pixel),
                                     {"threshold", Type::Float, blur.threshold},
                                     graph::flag("in_light", blur.in_light)}},
                       kFormat);
}

}  // namespace

ImageId blurred(const Builder& builder, const Picture& picture, const Blur& blur) {
    const Size size = builder.size_of(picture);
    const Vec2 widest_px = ratio(size, picture.grid) * builder.clock().largest(blur.sigma);
    const Size small{reduced_side(size.width, widest_px.x), reduced_side(size.height, widest_px.y)};

    const Vec2 scale = ratio(small, picture.grid);
    const ImageId across = blur_along(builder, reduced(builder, picture, blur, small), {1, 0},
                                      blur.sigma, scale.x, small.width < size.width);
    return blur_along(builder, across, {0, 1}, blur.sigma, scale.y, small.height < size.height);
}

}  // namespace retrofx::effects
