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

constexpr Pixel kClear = 0;
constexpr Pixel kBlack = 0xff000000;

inline std::span<const Pixel> pixels_of(const Image& picture) {
    return {picture.row<Pixel>(0), static_cast<std::size_t>(picture.size().area())};
}

/// A GIF's pixel is clear or opaque, whichever is nearer.
inline bool is_clear(Pixel pixel) {
    return pixel >> 31U == 0;
}

inline int channel(Pixel pixel, int index) {
    return static_cast<int>(pixel >> (8 * index) & 0xffU);
}

/// Red, green and blue from 0 to 255, and then 0, in one register.
using Color = float __attribute__((vector_size(16)));

/// Every channel of a clear pixel: so far from all colours that no saving could swap them.
constexpr float kFarAway = -10000;

inline Color color_of(Pixel pixel) {
    if (is_clear(pixel)) return Color{kFarAway, kFarAway, kFarAway, 0};
    using Whole = int __attribute__((vector_size(16)));
    const Whole in_place = static_cast<int>(pixel) & Whole{0xff, 0xff00, 0xff0000, 0};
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

/// The coder's measure of error. Greys that are n levels apart give 3 n².
inline float squared(Color difference) {
    return dot(difference, difference);
}

/// No saving buys an error beyond this, so that sparks, rain and stars outlast the lowest quality.
constexpr float kGlaringError = 3 * 32 * 32;

/// A colour, and how much an error in it counts.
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
