#include "render/flash/flash_samples.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/hash.h"
#include "base/vectorised.h"

namespace retrofx::render {
namespace {

/// A screen of 30 by 22.5 degrees has the area of a square with this many spots per side.
constexpr double kSpotsInSide = 260;

Shade over_black(const std::uint8_t* rgba) {
    Shade shade;
    std::memcpy(shade.data(), rgba, shade.size());
    if (rgba[3] == 255) return shade;
    for (std::uint8_t& channel : shade) {
        channel = static_cast<std::uint8_t>((channel * rgba[3] + 127) / 255);
    }
    return shade;
}

/// Converts shades that hold limited-range BT.709, with 8-bit fixed-point coefficients.
RETROFX_VECTORISED void convert_from_yuv(std::vector<Spot>& spots) {
    for (Spot& spot : spots) {
        auto words = std::bit_cast<std::array<std::int32_t, std::tuple_size_v<Spot>>>(spot);
        for (std::int32_t& word : words) {
            const int grey = 298 * ((word & 255) - 16) + 128;
            const int cb = (word >> 8 & 255) - 128;
            const int cr = (word >> 16) - 128;
            const auto channel = [grey](int color) {
                return std::min(std::max((grey + color) >> 8, 0), 255);
            };
            word = channel(459 * cr) | channel(-55 * cb - 136 * cr) << 8 | channel(541 * cb) << 16;
        }
        spot = std::bit_cast<Spot>(words);
    }
}

}  // namespace

FlashSampler::FlashSampler(Size picture) : places_(kFlashGrid.area()) {
    const double spot_px = std::sqrt(static_cast<double>(picture.area())) / kSpotsInSide;
    for (int cell = 0; cell < std::ssize(places_); ++cell) {
        for (int i = 0; i < std::ssize(places_[cell]); ++i) {
            // Stratified sampling: one pixel from each square of a 4x4 grid.
            const auto along = [&](int axis, int index, int cells, int pixels, int square) {
                const double centre = (index + unit_hash(0, cell, axis)) * pixels / cells;
                const double within = (square + unit_hash(0, cell, axis, i)) / 4 - 0.5;
                return static_cast<std::uint16_t>(
                    std::clamp(centre + within * spot_px, 0.0, pixels - 1.0));
            };
            places_[cell][i] = {
                along(0, cell % kFlashGrid.width, kFlashGrid.width, picture.width, i % 4),
                along(1, cell / kFlashGrid.width, kFlashGrid.height, picture.height, i / 4)};
        }
    }
}

template <typename Read>
std::vector<Spot> FlashSampler::gather(Read read) const {
    std::vector<Spot> spots(places_.size());
    for (std::size_t cell = 0; cell < spots.size(); ++cell) {
        std::ranges::transform(places_[cell], spots[cell].begin(), read);
    }
    return spots;
}

std::vector<Spot> FlashSampler::spots_of(const media::Frame& frame) const {
    const Image& image = frame.rgba ? *frame.rgba : *frame.yuv420;
    const std::uint8_t* bytes = image.row(0);
    const std::size_t row = image.row_bytes();
    if (frame.rgba) {
        return gather(
            [=](Place at) { return over_black(bytes + at.y * row + at.x * sizeof(Shade)); });
    }
    const std::uint8_t* chroma = image.row(image.size().height / 3 * 2);
    // A loop that only loads lets many cache misses overlap.
    std::vector<Spot> spots = gather([=](Place at) {
        const std::uint8_t* cb = chroma + at.y / 2 * row + at.x / 2;
        return Shade{bytes[at.y * row + at.x], *cb, cb[row / 2]};
    });
    convert_from_yuv(spots);
    return spots;
}

}  // namespace retrofx::render
