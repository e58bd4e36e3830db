#pragma once

#include <algorithm>
#include <array>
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

/// A SIMD vector of luma, red minus green and blue minus yellow. Each is scaled by how well the eye
/// sees it, so that distance is visible error. The fourth lane is 0.
using Color = float __attribute__((vector_size(16)));

// These are short binary fractions, so a pixel's colour is exact however it is computed.
constexpr float kRedInLuma = 0.3125F;
constexpr float kBlueInLuma = 0.1875F;
constexpr float kLumaScale = 1.75F;
constexpr float kRedGreenScale = 0.75F;
constexpr float kBlueYellowScale = 0.75F;

/// The lanes of a Color, from sRGB levels.
inline std::array<float, 3> opponents_of(float red, float green, float blue) {
    return {kLumaScale * (green + kRedInLuma * (red - green) + kBlueInLuma * (blue - green)),
            kRedGreenScale * (red - green), kBlueYellowScale * (blue - 0.5F * (red + green))};
}

/// The channel value of a transparent pixel. It is so far from every colour that the search never
/// substitutes one for the other.
constexpr float kFarAway = -10000;

/// A channel's level, or kFarAway. It has no branch, so that loops over it are vectorised.
inline float level_of(Pixel pixel, int index) {
    const int opaque = static_cast<int>(pixel) >> 31;
    return static_cast<float>((channel(pixel, index) & opaque) |
                              (static_cast<int>(kFarAway) & ~opaque));
}

inline Color color_of(Pixel pixel) {
    const auto [luma, red_green, blue_yellow] =
        opponents_of(level_of(pixel, 0), level_of(pixel, 1), level_of(pixel, 2));
    return Color{luma, red_green, blue_yellow, 0};
}

inline Pixel pixel_of(Color color) {
    const float red = color[1] / kRedGreenScale;
    const float blue = color[2] / kBlueYellowScale + red / 2;
    const float green = color[0] / kLumaScale - kRedInLuma * red - kBlueInLuma * blue;
    const auto byte = [](float level) {
        return static_cast<Pixel>(std::lround(std::clamp(level, 0.0F, 255.0F)));
    };
    return kBlack | byte(green + red) | byte(green) << 8U | byte(green + blue) << 16U;
}

inline float dot(Color a, Color b) {
    const Color product = a * b;
    return product[0] + product[1] + product[2];
}

/// The encoder's error metric: squared distance. Greys n levels apart give about 3 n².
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
