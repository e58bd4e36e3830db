#include "effects/color_tables/lut_image.h"

#include <bit>
#include <cmath>

#include "base/error.h"

namespace retrofx::effects {
namespace {

using LutEntry = std::array<float, 4>;

constexpr int kMaxImageLutSide = 256;

int side_of(Size size) {
    return static_cast<int>(std::lround(std::cbrt(static_cast<double>(size.area()))));
}

LutEntry entry_at(const Image& image, LutLayout layout, int side, int red, int green, int blue) {
    const int width = image.size().width;
    const int columns = width / side;
    const int row = layout == LutLayout::TilesGreenUp ? side - 1 - green : green;
    const std::ptrdiff_t pixel = layout == LutLayout::Hald ? (blue * side + green) * side + red
                                                           : (blue / columns * side + row) * width +
                                                                 blue % columns * side + red;
    LutEntry entry{};
    for (std::ptrdiff_t i = 0; i < 3; ++i) {
        entry[i] = image.format() == PixelFormat::Rgba16
                       ? static_cast<float>(image.row<std::uint16_t>(0)[4 * pixel + i]) / 65535
                       : static_cast<float>(image.row(0)[4 * pixel + i]) / 255;
    }
    return entry;
}

struct Slopes {
    double roughness = 0;
    std::array<double, 3> brightening{};  ///< Along red, green and blue.
};

Slopes slopes_in(const Image& image, LutLayout layout) {
    const int side = side_of(image.size());
    Slopes slopes;
    for (int i = 0; i < (side - 1) * (side - 1) * (side - 1); ++i) {
        const std::array at{i % (side - 1), i / (side - 1) % (side - 1),
                            i / (side - 1) / (side - 1)};
        const LutEntry here = entry_at(image, layout, side, at[0], at[1], at[2]);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::array next = at;
            ++next[axis];
            const LutEntry there = entry_at(image, layout, side, next[0], next[1], next[2]);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                const double change = there[channel] - here[channel];
                slopes.roughness += change * change;
                slopes.brightening[axis] += change;
            }
        }
    }
    return slopes;
}

}  // namespace

bool fits_layout(Size size, LutLayout layout) {
    const std::int64_t side = side_of(size);
    if (side < 2 || side > kMaxImageLutSide || side * side * side != size.area()) return false;
    const bool is_square = size.width == size.height;
    if (layout == LutLayout::Hald) return is_square;
    // Without this, a 320x200 screenshot would pass as a cube of 40.
    const bool is_usual = is_square || size.width == side || size.height == side ||
                          std::has_single_bit(static_cast<std::uint64_t>(side));
    return is_usual && size.width % side == 0 && size.height % side == 0;
}

LutLayout detect_layout(const Image& image) {
    // Every size of a Hald image also suits tiles.
    if (!fits_layout(image.size(), LutLayout::Tiles)) {
        throw InputError("an image of " + to_string(image.size()) +
                         " is not a LUT; it must be a strip or a square of a cube's slices, such "
                         "as 256x16, 1024x32 or 512x512");
    }
    const Slopes tiles = slopes_in(image, LutLayout::Tiles);
    if (fits_layout(image.size(), LutLayout::Hald) &&
        slopes_in(image, LutLayout::Hald).roughness < tiles.roughness)
        return LutLayout::Hald;
    // More of any primary is brighter, or in a negative darker. Only Unity's strips are green-up.
    const auto [red, green, blue] = tiles.brightening;
    const bool is_strip = image.size().height == side_of(image.size());
    return is_strip && green * (red + blue) < 0 ? LutLayout::TilesGreenUp : LutLayout::Tiles;
}

CubeFile read_lut_image(const Image& image, LutLayout layout) {
    const int side = side_of(image.size());
    CubeFile file{.cube = {.size = side}};
    file.entries.reserve(image.size().area());
    for (int i = 0; i < image.size().area(); ++i)
        file.entries.push_back(
            entry_at(image, layout, side, i % side, i / side % side, i / side / side));
    return file;
}

}  // namespace retrofx::effects
