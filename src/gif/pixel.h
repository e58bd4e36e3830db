#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "base/image.h"

namespace retrofx::gif {

/// A pixel of an Rgba8 image.
using Pixel = std::uint32_t;
static_assert(std::endian::native == std::endian::little, "red is a pixel's lowest byte");

constexpr Pixel kTransparent = 0;
constexpr Pixel kBlack = 0xff000000;

inline std::span<const Pixel> pixels_of(const Image& image) {
    return {image.row<Pixel>(0), static_cast<std::size_t>(image.size().area())};
}

/// GIF has 1-bit transparency, so alpha is thresholded at one half.
inline bool is_transparent(Pixel pixel) {
    return pixel >> 31U == 0;
}

inline int channel(Pixel pixel, int index) {
    return static_cast<int>(pixel >> (8 * index) & 0xffU);
}

/// A SIMD vector of red, green and blue from 0 to 255. The fourth lane is 0.
using Color = float __attribute__((vector_size(16)));

/// The channel value of a transparent pixel. It is so far from every colour that the search never
/// substitutes one for the other.
constexpr float kFarAway = -10000;

inline Color color_of(Pixel pixel) {
    if (is_transparent(pixel)) return Color{kFarAway, kFarAway, kFarAway, 0};
    using IntLanes = int __attribute__((vector_size(16)));
    const IntLanes in_place = static_cast<int>(pixel) & IntLanes{0xff, 0xff00, 0xff0000, 0};
    return __builtin_convertvector(in_place, Color) * Color{1, 0x1p-8F, 0x1p-16F, 0};
}

inline Pixel pixel_of(Color color) {
    Pixel pixel = kBlack;
    for (int index = 0; index < 3; ++index) {
        pixel |= static_cast<Pixel>(std::lround(std::clamp(color[index], 0.0F, 255.0F)))
                 << (8 * index);
    }
    return pixel;
}

inline float dot(Color a, Color b) {
    const Color product = a * b;
    return product[0] + product[1] + product[2];
}

/// The encoder's error metric: squared RGB distance. Greys n levels apart give 3 n².
inline float squared(Color difference) {
    return dot(difference, difference);
}

/// The largest error accepted to save bits, so that sparks, rain and stars survive the lowest
/// quality.
constexpr float kGlaringError = 3 * 32 * 32;

/// A colour and the weight of its error.
class Weighted {
public:
    Weighted() = default;
    Weighted(Color color, float weight) : lanes_(color) { lanes_[3] = weight; }

    Color color() const { return lanes_ * Color{1, 1, 1, 0}; }
    float weight() const { return lanes_[3]; }
    float error_of(Color shown) const { return weight() * squared(lanes_ - shown); }
    void shift(Color step) { lanes_ += step; }

private:
    Color lanes_{};
};

}  // namespace retrofx::gif
