#include "gif/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "gif/quantize.h"

namespace retrofx::gif {
namespace {

constexpr std::size_t kFittedColors = 255;
constexpr Cells kCells{7};

// A picture gets new colours once it fits this much worse than the best that the old ones did.
constexpr double kRefitFactor = 1.5;
constexpr double kRefitMargin = 10;

constexpr std::size_t kMisfitStep = 7;

/// Bayer's matrix. An ordered dither holds still, where error diffusion would crawl.
constexpr std::array<std::array<int, 4>, 4> kBayer{
    {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};

/// As far beyond `color` as `from` lies before it, `times` over.
Pixel beyond(Pixel color, Pixel from, int times) {
    Pixel result = kBlack;
    for (int index = 0; index < 3; ++index) {
        const int level =
            channel(color, index) + times * (channel(color, index) - channel(from, index));
        result |= static_cast<Pixel>(std::clamp(level, 0, 255)) << (8 * index);
    }
    return result;
}

}  // namespace

bool Palette::adapt_to(const Image& picture) {
    if (auto colors = exact_colors(picture, most_exact_)) {
        if (exact_ && std::ranges::includes(colors_, *colors)) return false;
        colors_ = std::move(*colors);
        exact_ = true;
        return true;
    }
    if (!exact_) {
        const double now = misfit(picture);
        least_misfit_ = std::min(least_misfit_, now);
        if (now <= kRefitFactor * least_misfit_ + kRefitMargin) return false;
    }
    colors_ = fit_colors(picture, kFittedColors);
    exact_ = false;
    mixtures_.assign(kCells.count(), {});
    least_misfit_ = misfit(picture);
    return true;
}

std::uint8_t Palette::index_of(Pixel color, int x, int y) {
    if (exact_) {
        return static_cast<std::uint8_t>(std::ranges::lower_bound(colors_, color) -
                                         colors_.begin());
    }
    const Mixture mixture = mixture_for(color);
    const Pixel near = colors_[mixture.near];
    const Pixel far = colors_[mixture.far];
    // Thresholds run from 2/19 to 17/19, so a flat area close to one colour gets no stray dots.
    const int threshold = kBayer[y % 4][x % 4] + 2;
    return 19 * dot(near, far, color) > threshold * distance(near, far) ? mixture.far
                                                                        : mixture.near;
}

Palette::Mixture Palette::mixture_for(Pixel color) {
    Mixture& mixture = mixtures_[kCells.of(color)];
    if (!mixture.known) {
        const std::size_t near = nearest(colors_, color);
        std::size_t far = near;
        for (int times = 2; far == near && times <= 8; times *= 2) {
            far = nearest(colors_, beyond(color, colors_[near], times));
        }
        mixture = {static_cast<std::uint8_t>(near), static_cast<std::uint8_t>(far), true};
    }
    return mixture;
}

/// The root mean square of squared distances: a few pixels far from every colour count for much.
double Palette::misfit(const Image& picture) {
    const std::span<const Pixel> pixels = pixels_of(picture);
    double sum = 0;
    double count = 1;
    for (std::size_t index = 0; index < pixels.size(); index += kMisfitStep) {
        const Pixel color = one_bit_alpha(pixels[index]);
        if (color == kClear) continue;
        const double error = distance(color, colors_[mixture_for(color).near]);
        sum += error * error;
        ++count;
    }
    return std::sqrt(sum / count);
}

}  // namespace retrofx::gif
