#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "base/geometry.h"

namespace retrofx {

enum class PixelFormat {
    Gray8,
    Rgba8,
    Rgba16,     ///< Native-endian.
    RgbaFloat,  ///< Tables of data.

    // The rest are for passes: the CPU never reads them.
    RgbaHalf,
    Srgb8,  ///< Encoded when it is drawn, and decoded when it is read.
    Rgb10A2,
    Rg8,
    GrayHalf,
    RgHalf,
    GrayFloat,
    RgFloat,
    // clang-format off
    Rgb10A2Uint,
    Gray8Uint, Rg8Uint, Rgba8Uint, Gray8Int, Rg8Int, Rgba8Int,
    Gray16Uint, Rg16Uint, Rgba16Uint, Gray16Int, Rg16Int, Rgba16Int,
    Gray32Uint, Rg32Uint, Rgba32Uint, Gray32Int, Rg32Int, Rgba32Int,
    // clang-format on
};

/// Of a format that the CPU reads.
std::size_t bytes_per_pixel(PixelFormat format);

/// Rows from the top down with no padding. Colour is sRGB-encoded, with straight alpha.
class Image {
public:
    /// The pixels are left unset: most images are filled at once, and 8 MB take time to clear.
    explicit Image(Size size, PixelFormat format = PixelFormat::Rgba8);

    /// All bytes 0, which is transparent black.
    static Image cleared(Size size, PixelFormat format = PixelFormat::Rgba8);

    Size size() const { return size_; }
    PixelFormat format() const { return format_; }
    std::size_t row_bytes() const { return bytes_per_pixel(format_) * size_.width; }

    std::span<std::uint8_t> bytes() { return {bytes_.get(), row_bytes() * size_.height}; }
    std::span<const std::uint8_t> bytes() const {
        return {bytes_.get(), row_bytes() * size_.height};
    }

    /// `Channel` is the format's own: std::uint8_t, std::uint16_t or float.
    template <typename Channel = std::uint8_t>
    Channel* row(int y) {
        return reinterpret_cast<Channel*>(bytes_.get() + row_bytes() * y);
    }
    template <typename Channel = std::uint8_t>
    const Channel* row(int y) const {
        return reinterpret_cast<const Channel*>(bytes_.get() + row_bytes() * y);
    }

private:
    Size size_;
    PixelFormat format_;
    std::unique_ptr<std::uint8_t[]> bytes_;
};

/// Shared between threads, so never changed. The same pointer means the same pixels.
using ImagePtr = std::shared_ptr<const Image>;

/// Whether every pixel of an Rgba8 or Rgba16 image has full alpha.
bool is_opaque(const Image& image);

}  // namespace retrofx
