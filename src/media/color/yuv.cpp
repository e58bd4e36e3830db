#include "media/color/yuv.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/error.h"
#include "base/vectorised.h"

namespace retrofx::media {
namespace {

using Pixel = std::uint32_t;
static_assert(std::endian::native == std::endian::little, "red is a pixel's lowest byte");

constexpr Pixel kAlpha = 0xff000000;
constexpr Pixel kRedAndBlue = 0x00ff00ff;
constexpr Pixel kGreen = 0x0000ff00;

constexpr double kRedLuma = 0.2126;
constexpr double kBlueLuma = 0.0722;

/// Converts to 16.16 fixed point. Sums are unsigned and wrap, so negative terms work too.
constexpr std::uint32_t fixed(double weight) {
    return static_cast<std::uint32_t>(weight * 65536);
}

std::uint8_t luma(Pixel pixel) {
    constexpr double kRange = 219.0 / 255;
    const std::uint32_t sum = fixed(kRange * kRedLuma) * (pixel & 0xffU) +
                              fixed(kRange * (1 - kRedLuma - kBlueLuma)) * (pixel >> 8U & 0xffU) +
                              fixed(kRange * kBlueLuma) * (pixel >> 16U & 0xffU);
    return static_cast<std::uint8_t>((sum + fixed(16.5)) >> 16U);
}

/// Computes Cb or Cr. `own` and `other` are B - G and R - G for Cb, or the reverse for Cr, each
/// summed over four pixels.
std::uint8_t chroma(std::uint32_t own, std::uint32_t other, double own_luma, double other_luma) {
    constexpr double kRange = 112.0 / 255 / 4;
    const std::uint32_t sum =
        fixed(kRange) * own - fixed(kRange * other_luma / (1 - own_luma)) * other;
    return static_cast<std::uint8_t>((sum + fixed(128.5)) >> 16U);
}

/// Returns whether the row is opaque. If not, composite it over black and convert it again.
RETROFX_VECTORISED
bool convert_luma(const Pixel* __restrict row, std::size_t width, std::uint8_t* __restrict out) {
    Pixel shared_bits = kAlpha;
    for (std::size_t x = 0; x < width; ++x) {
        shared_bits &= row[x];
        out[x] = luma(row[x]);
    }
    return shared_bits == kAlpha;
}

RETROFX_VECTORISED
void convert_chroma(const Pixel* __restrict upper, const Pixel* __restrict lower, std::size_t count,
                    std::uint8_t* __restrict cb, std::uint8_t* __restrict cr) {
    for (std::size_t x = 0; x < count; ++x) {
        const auto sum = [&](Pixel mask) {
            return (upper[2 * x] & mask) + (upper[2 * x + 1] & mask) + (lower[2 * x] & mask) +
                   (lower[2 * x + 1] & mask);
        };
        const std::uint32_t green = sum(kGreen) >> 8U;
        const std::uint32_t red = (sum(kRedAndBlue) & 0xffffU) - green;
        const std::uint32_t blue = (sum(kRedAndBlue) >> 16U) - green;
        cb[x] = chroma(blue, red, kBlueLuma, kRedLuma);
        cr[x] = chroma(red, blue, kRedLuma, kBlueLuma);
    }
}

RETROFX_VECTORISED
void show_over_black(const Pixel* __restrict row, std::size_t width, Pixel* __restrict out) {
    for (std::size_t x = 0; x < width; ++x) {
        // Two channels at a time; (n + n / 256) / 256 divides by 255.
        const auto scaled = [alpha = row[x] >> 24U](Pixel pair) {
            const Pixel product = (pair & kRedAndBlue) * alpha + 0x00800080U;
            return (product + (product >> 8U & kRedAndBlue)) >> 8U & kRedAndBlue;
        };
        out[x] = scaled(row[x]) | scaled(row[x] >> 8U) << 8U;
    }
}

}  // namespace

Image to_yuv420(const Image& image) {
    Image planes(yuv420_layout(image.size()), PixelFormat::Gray8);
    put_yuv420(image, {}, planes);
    return planes;
}

void put_yuv420(const Image& region, Offset corner, Image& planes) {
    expect(region.format() == PixelFormat::Rgba8, "an 8-bit picture");
    const std::size_t width = region.size().width;
    const Size even = rounded_up_to_even(region.size());

    // Writes a row's luma, and returns the row composited over black and padded to an even width.
    const auto convert_row = [&](int y, std::vector<Pixel>& spare) -> const Pixel* {
        const auto* row = region.row<Pixel>(std::min(y, region.size().height - 1));
        std::uint8_t* const luma_row = planes.row(corner.y + y) + corner.x;
        if (width % 2 == 0 && convert_luma(row, width, luma_row)) return row;
        spare.resize(even.width);
        show_over_black(row, width, spare.data());
        spare.back() = spare[width - 1];
        convert_luma(spare.data(), even.width, luma_row);
        return spare.data();
    };

    const int chroma_top = planes.size().height / 3 * 2;
    std::vector<Pixel> upper;
    std::vector<Pixel> lower;
    for (int y = 0; y < even.height; y += 2) {
        std::uint8_t* cb = planes.row(chroma_top + (corner.y + y) / 2) + corner.x / 2;
        convert_chroma(convert_row(y, upper), convert_row(y + 1, lower), even.width / 2, cb,
                       cb + planes.size().width / 2);
    }
}

Image to_bt601(const Image& planes) {
    const int width = planes.size().width;
    const int height = planes.size().height / 3 * 2;
    Image result(planes.size(), PixelFormat::Gray8);
    // The weights are the product of the two matrices, in 16 bits of fraction.
    const auto corrected = [](int level, int blue, int blue_weight, int red, int red_weight) {
        return static_cast<std::uint8_t>(std::clamp(
            level + ((blue_weight * (blue - 128) + red_weight * (red - 128) + 32768) >> 16), 0,
            255));
    };
    for (int y = 0; y < height; ++y) {
        const std::uint8_t* luma = planes.row(y);
        const std::uint8_t* blue = planes.row(height + y / 2);
        const std::uint8_t* red = blue + width / 2;
        std::uint8_t* new_luma = result.row(y);
        for (int x = 0; x < width; ++x)
            new_luma[x] = corrected(luma[x], blue[x / 2], 6508, red[x / 2], 12563);
        std::uint8_t* chroma = result.row(height + y / 2);
        for (int x = 0; y % 2 == 0 && x < width / 2; ++x) {
            chroma[x] = corrected(128, blue[x], 64871, red[x], -7252);
            chroma[width / 2 + x] = corrected(128, blue[x], -4748, red[x], 64448);
        }
    }
    return result;
}

}  // namespace retrofx::media
