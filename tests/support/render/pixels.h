#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/image.h"

namespace retrofx::test {

/// Encoded colour from 0 to 1, with straight alpha. Arithmetic applies to all four channels.
struct Rgba {
    double r = 0;
    double g = 0;
    double b = 0;
    double a = 1;

    double operator[](int channel) const { return std::array{r, g, b, a}.at(channel); }
    bool operator==(const Rgba&) const = default;
    Rgba operator+(Rgba other) const {
        return {r + other.r, g + other.g, b + other.b, a + other.a};
    }
    Rgba operator*(double factor) const { return {r * factor, g * factor, b * factor, a * factor}; }

    Rgba premultiplied() const { return {r * a, g * a, b * a, a}; }
    Rgba unpremultiplied() const { return a > 0 ? Rgba{r / a, g / a, b / a, a} : *this; }
};

constexpr Rgba kBlack{0, 0, 0, 1};
constexpr Rgba kWhite{1, 1, 1, 1};
constexpr Rgba kClear{0, 0, 0, 0};

constexpr Rgba grey(double level) {
    return {level, level, level, 1};
}

/// Interpolates with premultiplied alpha, as every filter and fade must.
Rgba mix(Rgba from, Rgba to, double share);

/// A small image, for test inputs and for reference results computed on the CPU.
class Pixels {
public:
    explicit Pixels(Size size, Rgba fill = kBlack);
    /// Converts from Rgba8, or from Gray8 as opaque grey.
    explicit Pixels(const Image& image);

    /// `color` takes x and y, and returns an Rgba.
    template <typename Function>
    static Pixels of(Size size, Function color) {
        Pixels pixels(size);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) pixels.at(x, y) = color(x, y);
        }
        return pixels;
    }

    Size size() const { return size_; }
    Rgba& at(int x, int y) { return pixels_[index_of(x, y)]; }
    const Rgba& at(int x, int y) const { return pixels_[index_of(x, y)]; }
    const std::vector<Rgba>& all() const { return pixels_; }

    /// Coordinates are clamped to the edge.
    Rgba clamped_at(int x, int y) const;
    /// Bilinear, in pixels, with centres at +0.5.
    Rgba sample(double x, double y) const;
    /// A pixel centre's normalised coordinates, from 0 to 1.
    Vec2 uv(int x, int y) const { return {(x + 0.5) / size_.width, (y + 0.5) / size_.height}; }

    Pixels cropped(Offset corner, Size size) const;
    /// Upscales by repeating each pixel.
    Pixels enlarged(int factor) const;
    Rgba mean() const;

    /// Clamped and rounded to Rgba8.
    Image to_image() const;
    void save_png(const std::string& path) const;

    bool operator==(const Pixels&) const = default;

private:
    std::size_t index_of(int x, int y) const;

    Size size_;
    std::vector<Rgba> pixels_;
};

/// Random opaque colours that are exact in 8 bits, so that a flip or a shift is detected.
Pixels confetti(Size size, int seed = 0);

/// Random colours with random alpha.
Pixels translucent_confetti(Size size, int seed = 0);

/// Red rises to the right and green downwards, while blue falls along the diagonal.
Pixels ramps(Size size);

}  // namespace retrofx::test
