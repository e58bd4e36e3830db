#pragma once

// `shapes` and `vision` paint on the CPU. A software renderer would clear, blend and resolve four
// samples of every pixel, though only those on an edge differ.

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "geom/coverage.h"
#include "scene/builder.h"

namespace retrofx::effects {

/// The four bytes of a premultiplied Rgba8 pixel.
using Pixel = std::uint32_t;

/// The position of a channel's lowest bit in a Pixel.
constexpr unsigned shift_of(unsigned channel) {
    return 8 * (std::endian::native == std::endian::little ? channel : 3 - channel);
}

void blend_pixels(const Pixel* __restrict above, Pixel* __restrict below, std::size_t count);

/// Converts Rgba8 or Rgba16 to premultiplied Rgba8.
Image premultiplied(const Image& image);

/// A multisampled image, which starts transparent. Only partly covered pixels keep their samples.
class Raster {
public:
    explicit Raster(Size size);

    /// Blends one colour over each pixel of the span.
    void blend(const geom::Span& span, const Pixel* colors);

    /// Averages the samples. The result is premultiplied.
    Image resolve() &&;

private:
    struct Split {
        Pixel* pixel = nullptr;
        std::array<Pixel, geom::kSamples> samples{};
    };

    Image image_;
    std::vector<std::uint8_t> is_split_;  ///< Where set, the pixel holds an index into `splits_`.
    std::vector<Split> splits_;
};

/// A feed of painted images. A frame that looks like the last one is not drawn again.
graph::Feed painted_feed(std::function<Image(FrameIndex)> paint, bool is_animated);

/// Adds a feed of premultiplied images, over the colour of the source's "background".
graph::ImageId over_background(const scene::Builder& builder, Size size, graph::Feed painted);

}  // namespace retrofx::effects
