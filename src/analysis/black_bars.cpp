#include "analysis/black_bars.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

namespace retrofx::analysis {
namespace {

/// Black is 0, or 16 in a limited-range file that is tagged as full range.
constexpr int kLimitedBlack = 16;
constexpr double kBlackNoise = 2;

/// A codec's ringing reaches this far into a bar, in pixels, and is at most this bright.
constexpr int kRingingReach = 16;
constexpr int kMaxRinging = 48;
constexpr double kMaxChromaBleed = 24;

/// The share of a bar's edge along which the picture must start. Less will do if the opposite bar
/// is as deep.
constexpr double kMinEdgeShare = 0.5;
constexpr double kMinPairedEdgeShare = 0.1;

/// A margin that is deeper than this share of the frame is seldom part of the picture.
constexpr double kDeepMargin = 0.1;
constexpr double kMinDeepEdgeShare = 0.2;

/// Each pixel's highest value, so that a fade or a dark scene hides nothing.
Image brightest_of(const Samples& samples) {
    Image brightest = Image::cleared(samples.front().size(), PixelFormat::Gray8);
    for (const Image& sample : samples) {
        std::ranges::transform(sample.bytes(), brightest.bytes(), brightest.bytes().begin(),
                               [](std::uint8_t a, std::uint8_t b) { return std::max(a, b); });
    }
    return brightest;
}

/// The rows or columns of an image, counted inwards from one side.
struct Side {
    const std::uint8_t* corner = nullptr;
    std::ptrdiff_t inwards = 0;
    std::ptrdiff_t along = 0;
    int depth = 0;
    int length = 0;

    int at(int line, int i) const { return corner[line * inwards + i * along]; }

    double mean(int line) const {
        double sum = 0;
        for (int i = 0; i < length; ++i) sum += at(line, i);
        return sum / length;
    }

    bool is_black(int line, int black) const {
        for (int i = 0; i < length; ++i) {
            if (at(line, i) > black + kMaxRinging) return false;
        }
        return std::abs(mean(line) - black) <= kBlackNoise;
    }

    Side opposite() const {
        return {corner + (depth - 1) * inwards, -inwards, along, depth, length};
    }

    Side part(int start, int count) const {
        return {corner + start * along, inwards, along, depth, count};
    }
};

/// The black lines at one side, which may be a bar or a dark part of the picture.
struct Margin {
    int depth = 0;
    double edge_share = 0;  ///< The share of the next line that is clearly brighter.
    double step_share = 0;  ///< The share that then stops rising, unlike a vignette.
};

Margin margin_of(const Side& side) {
    // At one side alone, that level is more likely a dark panel.
    const bool is_limited =
        side.is_black(0, kLimitedBlack) && side.opposite().is_black(0, kLimitedBlack);
    const int black = is_limited ? kLimitedBlack : 0;
    int depth = 0;
    while (depth < side.depth && side.is_black(depth, black)) ++depth;
    if (depth == 0 || depth == side.depth) return {depth};

    // Ringing is faint beside the edge that causes it. Chroma bleeds more brightly, but less far.
    double faint = 0;
    const int end = std::min(depth + kRingingReach, side.depth);
    for (int line = depth; line < end; ++line) {
        const double mean = side.mean(line) - black;
        if (faint > (line <= depth + 2 ? kMaxChromaBleed : 4 * kBlackNoise)) break;
        if (mean > 4 * faint) depth = line;
        faint = std::max(faint, mean);
    }
    const int inside = std::min(depth + 1, side.depth - 1);
    int lit = 0;
    int steps = 0;
    for (int i = 0; i < side.length; ++i) {
        const int outside = std::max(side.at(std::max(depth - 2, 0), i), black);
        const int rise = side.at(inside, i) - outside;
        const int next_rise = side.at(std::min(inside + 3, side.depth - 1), i) - side.at(inside, i);
        if (rise <= 2 * kBlackNoise) continue;
        ++lit;
        if (2 * rise > 3 * next_rise) ++steps;
    }
    return {depth, 1.0 * lit / side.length, 1.0 * steps / side.length};
}

/// The start and length of what lies between the bars at `side` and opposite it.
std::pair<int, int> between_bars(const Side& side) {
    const Margin near = margin_of(side);
    const Margin far = margin_of(side.opposite());
    const bool is_pair = std::abs(near.depth - far.depth) <= 2;
    const bool is_deep = std::min(near.depth, far.depth) > kDeepMargin * side.depth;
    const auto is_bar = [&](const Margin& margin) {
        return margin.edge_share >= kMinEdgeShare ||
               (is_deep && margin.step_share >= kMinDeepEdgeShare);
    };
    const auto bar = [&](const Margin& own, const Margin& other) {
        if (is_bar(own) || (is_pair && own.step_share >= kMinPairedEdgeShare)) return own.depth;
        // A picture that is dark at one side is taken to be centred.
        return is_bar(other) && own.depth >= other.depth ? other.depth : 0;
    };
    const int start = bar(near, far);
    const int length = side.depth - start - bar(far, near);
    // Anything narrower is a title or a logo.
    return 4 * length < side.depth ? std::pair(0, side.depth) : std::pair(start, length);
}

}  // namespace

std::optional<Rect> find_content(const Samples& samples) {
    if (samples.empty()) return std::nullopt;
    const Image image = brightest_of(samples);
    const auto [width, height] = image.size();
    const Side top{image.row(0), width, 1, height, width};
    const Side left{image.row(0), 1, width, width, height};
    if (margin_of(top).depth == height) return std::nullopt;

    // Bars on one axis shorten the edges of those on the other.
    const auto [first_y, first_rows] = between_bars(top);
    const auto [x, columns] = between_bars(left.part(first_y, first_rows));
    const auto [y, rows] = between_bars(top.part(x, columns));
    return Rect{{x, y}, {columns, rows}};
}

}  // namespace retrofx::analysis
