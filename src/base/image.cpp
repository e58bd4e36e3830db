#include "base/image.h"

#include <algorithm>
#include <limits>

#include "base/error.h"

namespace retrofx {
namespace {

template <typename Channel>
bool has_full_alpha(const Image& image) {
    const auto* channels = image.row<Channel>(0);
    for (std::int64_t pixel = 0; pixel < image.size().area(); ++pixel) {
        if (channels[4 * pixel + 3] != std::numeric_limits<Channel>::max()) return false;
    }
    return true;
}

}  // namespace

std::size_t bytes_per_pixel(PixelFormat format) {
    switch (format) {
        case PixelFormat::Gray8: return 1;
        case PixelFormat::Rgba8: return 4;
        case PixelFormat::Rgba16:
        case PixelFormat::RgbaHalf: return 8;
        case PixelFormat::RgbaFloat: return 16;
        default: return 0;
    }
}

Image::Image(Size size, PixelFormat format)
    : size_(size),
      format_(format),
      bytes_(std::make_unique_for_overwrite<std::uint8_t[]>(row_bytes() * size.height)) {}

Image Image::cleared(Size size, PixelFormat format) {
    Image image(size, format);
    std::fill(image.bytes().begin(), image.bytes().end(), 0);
    return image;
}

bool is_opaque(const Image& image) {
    if (image.format() == PixelFormat::Rgba16) return has_full_alpha<std::uint16_t>(image);
    expect(image.format() == PixelFormat::Rgba8, "an image with integer alpha");
    return has_full_alpha<std::uint8_t>(image);
}

}  // namespace retrofx
