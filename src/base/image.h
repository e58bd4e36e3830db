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
    RgbaFloat,  ///< For lookup tables and other data.

    // The remaining formats are render targets only. The CPU never reads them.
    RgbaHalf,
    Srgb8,  ///< sRGB-encoded on write, and decoded on read.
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

/// Returns 0 for a format that the CPU does not read.
std::size_t bytes_per_pixel(PixelFormat format);

/// A pixel buffer, stored top row first with no padding. Colour is sRGB-encoded, with straight
/// alpha.
class Image {
public:
    /// Leaves the pixels uninitialised, since most images are overwritten at once.
    explicit Image(Size size, PixelFormat format = PixelFormat::Rgba8);

    /// A zero-filled image, which is transparent black.
    static Image cleared(Size size, PixelFormat format = PixelFormat::Rgba8);

    Size size() const { return size_; }
    PixelFormat format() const { return format_; }
    std::size_t row_bytes() const { return bytes_per_pixel(format_) * size_.width; }

    std::span<std::uint8_t> bytes() { return {bytes_.get(), row_bytes() * size_.height}; }
    std::span<const std::uint8_t> bytes() const {
        return {bytes_.get(), row_bytes() * size_.height};
    }

    /// `Channel` must match the format: std::uint8_t, std::uint16_t or float.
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

/// An immutable image that threads can share. Equal pointers imply equal pixels.
using ImagePtr = std::shared_ptr<const Image>;

/// Whether every pixel of an Rgba8 or Rgba16 image has full alpha.
bool is_opaque(const Image& image);

}  // namespace retrofx
