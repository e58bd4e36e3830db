#include "analysis/levels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace retrofx::analysis {
namespace {

// These four are 8-bit luma values.
constexpr int kCodecNoise = 3;
constexpr int kMaxBlackPoint = 48;
constexpr int kMinContrast = 12;    ///< A picture with a smaller range is flat.
constexpr int kMinLevelsSpan = 96;  ///< This limits the gain, and with it the noise.

/// A picture whose median is darker than this is lifted to it.
constexpr double kMinMedian = 0.38;
/// The stretch to white stops when the median reaches this.
constexpr double kMaxMedian = 0.6;
/// The largest slope of the lift at black.
constexpr double kMaxLift = 3;

/// A histogram of luma, and how much detail its dark part has.
struct Tones {
    std::array<double, 256> counts{};
    double dark_pairs = 0;
    double uneven_dark_pairs = 0;

    double count(int from, int until) const {
        return std::accumulate(counts.begin() + from, counts.begin() + until, 0.0);
    }

    /// The luma below which `share` of the pixels in a range of luma lie.
    int quantile(double share, int from = 0, int until = 256) const {
        double left = share * count(from, until);
        for (int luma = from; luma < until; ++luma) {
            left -= counts.at(luma);
            if (left < 0) return luma;
        }
        return from;
    }

    /// A terminal or a menu is mostly one plain dark colour. A dark scene has shapes in its dark.
    bool has_dark_backdrop() const {
        return count(0, kMaxBlackPoint) > 0.6 * count(0, 256) &&
               uneven_dark_pairs < 0.15 * dark_pairs;
    }
};

Tones tones_of(const Samples& samples, Rect area) {
    const int side = std::min(area.size.width, area.size.height);
    const int step = std::max(side / 200, 1);
    const int apart = side / 64 + 1;
    const int right = area.corner.x + area.size.width;
    const int bottom = area.corner.y + area.size.height;
    Tones tones;
    for (const Image& sample : samples) {
        for (int y = area.corner.y; y < bottom; y += step) {
            for (int x = area.corner.x; x < right; x += step) {
                const int luma = sample.row(y)[x];
                ++tones.counts.at(luma);
                if (x + apart >= right || y + apart >= bottom) continue;
                const int other = sample.row(y + apart)[x + apart];
                if (std::max(luma, other) >= kMaxBlackPoint) continue;
                ++tones.dark_pairs;
                if (std::abs(luma - other) > 1) ++tones.uneven_dark_pairs;
            }
        }
    }
    return tones;
}

}  // namespace

Levels find_levels(const Samples& samples, Rect area) {
    const Tones tones = tones_of(samples, area);
    const int darkest = tones.has_dark_backdrop()
                            ? tones.quantile(0.5, 0, kMaxBlackPoint) + kCodecNoise
                            : tones.quantile(0.005);
    const int black = std::min(darkest, kMaxBlackPoint);

    // Black backgrounds and transparent pixels say nothing about the exposure of the rest.
    const int lit = black + kCodecNoise + 1;
    const int brightest = tones.quantile(0.995, lit);
    if (brightest - darkest < kMinContrast) return {};
    const double median = tones.quantile(0.5, lit) - black;
    // A pale scene needs the room above it for its text and highlights.
    const double min_span = tones.has_dark_backdrop() ? 0 : median / kMaxMedian;
    const double white = std::min(
        black + std::max<double>({1.0 * (brightest - black), kMinLevelsSpan, min_span}), 255.0);

    // The effect's curve, k x / (1 + (k - 1) x), multiplies the odds of x by k.
    const double odds = median / std::max(white - black - median, 1.0);
    const double lift = std::clamp(kMinMedian / (1 - kMinMedian) / odds, 1.0, kMaxLift);
    // Rounding lets the stated values be typed back in.
    const auto rounded = [](double luma) { return std::round(luma / 255 * 1000) / 1000; };
    return {rounded(black), rounded(black + (white - black) / (1 + lift)), rounded(white)};
}

}  // namespace retrofx::analysis
