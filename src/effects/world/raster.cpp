#include "effects/world/raster.h"

#include <cstring>
#include <limits>
#include <memory>

#include "base/vectorised.h"

namespace retrofx::effects {
namespace {

/// Every other byte, so that two channels can be multiplied or summed at once.
constexpr Pixel kEvenBytes = 0x00ff00ff;

Pixel over(Pixel above, Pixel below) {
    const Pixel uncovered = 255 - (above >> shift_of(3) & 255U);
    const auto kept = [&](Pixel pair) {  // pair * uncovered / 255, rounded.
        const Pixel product = (pair & kEvenBytes) * uncovered + 0x00800080;
        return (product + (product >> 8U & kEvenBytes)) >> 8U & kEvenBytes;
    };
    return above + kept(below) + (kept(below >> 8U) << 8U);
}

template <typename Channel>
Image premultiplied_from(const Image& image) {
    constexpr std::uint64_t kFull = std::numeric_limits<Channel>::max();
    Image result(image.size());
    const auto* from = image.row<Channel>(0);
    for (std::size_t i = 0; i < result.bytes().size(); ++i) {
        const std::uint64_t alpha = i % 4 == 3 ? kFull : from[i | 3U];
        result.row(0)[i] = static_cast<std::uint8_t>((255 * alpha * from[i] + kFull * kFull / 2) /
                                                     (kFull * kFull));
    }
    return result;
}

}  // namespace

RETROFX_VECTORISED
void blend_pixels(const Pixel* __restrict above, Pixel* __restrict below, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) below[i] = over(above[i], below[i]);
}

Image premultiplied(const Image& image) {
    return image.format() == PixelFormat::Rgba16 ? premultiplied_from<std::uint16_t>(image)
                                                 : premultiplied_from<std::uint8_t>(image);
}

Raster::Raster(Size size) : image_(Image::cleared(size)), is_split_(size.area()) {}

void Raster::blend(const geom::Span& span, const Pixel* colors) {
    Pixel* const pixels = image_.row<Pixel>(span.start.y) + span.start.x;
    std::uint8_t* const is_split = &is_split_[pixels - image_.row<Pixel>(0)];
    const std::size_t count = span.length;
    for (std::size_t i = 0; i < count; ++i) {
        if (span.samples == geom::kAllSamples) {
            const auto* next = static_cast<std::uint8_t*>(std::memchr(is_split + i, 1, count - i));
            const std::size_t end = next != nullptr ? next - is_split : count;
            blend_pixels(colors + i, pixels + i, end - i);
            if (end == count) return;
            i = end;
        } else if (is_split[i] == 0) {
            is_split[i] = 1;
            splits_.push_back({pixels + i});
            splits_.back().samples.fill(pixels[i]);
            pixels[i] = static_cast<Pixel>(splits_.size() - 1);
        }
        auto& samples = splits_[pixels[i]].samples;
        for (std::size_t k = 0; k < samples.size(); ++k) {
            if ((span.samples >> k & 1U) != 0) samples[k] = over(colors[i], samples[k]);
        }
    }
}

Image Raster::resolve() && {
    for (const Split& split : splits_) {
        const auto mean = [&](unsigned shift) {
            Pixel sum = 0x00010001 * geom::kSamples / 2;
            for (const Pixel sample : split.samples) sum += sample >> shift & kEvenBytes;
            return (sum / geom::kSamples & kEvenBytes) << shift;
        };
        *split.pixel = mean(0) | mean(8);
    }
    return std::move(image_);
}

graph::ImageId over_background(const scene::Builder& builder, Size size, graph::Feed painted) {
    const graph::ImageId image = builder.graph().add({.label = builder.settings().type,
                                                      .size = size,
                                                      .alpha_mode = graph::AlphaMode::Data,
                                                      .work = std::move(painted)});
    const graph::AlphaMode alpha_mode = scene::alpha_mode_of_color(builder.signal("background"));
    return builder.add(
        size, alpha_mode,
        {.shader = "sources/painted.glsl",
         .inputs = {{"painted", image}},
         .uniforms = {graph::flag("is_opaque", alpha_mode == graph::AlphaMode::Opaque)}});
}

graph::Feed painted_feed(std::function<Image(FrameIndex)> paint, bool is_animated) {
    auto read = [paint = std::move(paint), last = ImagePtr()](FrameIndex frame) mutable {
        auto image = std::make_shared<const Image>(paint(frame));
        if (!last || std::memcmp(image->row(0), last->row(0), last->bytes().size()) != 0)
            last = std::move(image);
        return last;
    };
    return {.open = [read] { return read; }, .is_animated = is_animated};
}

}  // namespace retrofx::effects
