#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "base/image.h"

namespace retrofx::gif {

/// A pixel of an Rgba8 image.
using Pixel = std::uint32_t;
static_assert(std::endian::native == std::endian::little, "red is a pixel's lowest byte");

constexpr Pixel kClear = 0;
constexpr Pixel kBlack = 0xff000000;

inline std::span<const Pixel> pixels_of(const Image& picture) {
    return {picture.row<Pixel>(0), static_cast<std::size_t>(picture.size().area())};
}

/// A GIF's pixel is clear or opaque, whichever is nearer.
inline Pixel one_bit_alpha(Pixel pixel) {
    return pixel >> 31U != 0 ? pixel | kBlack : kClear;
}

inline int channel(Pixel pixel, int index) {
    return static_cast<int>(pixel >> (8 * index) & 0xffU);
}

/// The dot product of the steps from `origin` to two colours, weighted as the eye weighs them.
inline int dot(Pixel origin, Pixel a, Pixel b) {
    const auto along = [&](int index) {
        return (channel(a, index) - channel(origin, index)) *
               (channel(b, index) - channel(origin, index));
    };
    return 3 * along(0) + 5 * along(1) + 2 * along(2);
}

/// Squared. Greys that are n levels apart give 10 n².
inline int distance(Pixel a, Pixel b) {
    return dot(a, b, b);
}

}  // namespace retrofx::gif
