#include "gif/dirty_rect.h"

#include <cstring>

#include "base/vectorised.h"

namespace retrofx::gif {
namespace {

/// Estimated costs in bits: of painting a pixel, of skipping one, and of a patch's overhead.
constexpr int kPaintBits = 5;
constexpr double kSkipBits = 0.02;
constexpr double kPatchBits = 200;

struct Stretch {
    int begin = 0;
    int end = 0;
    double profit = 0;
};

/// The maximum subarray (Kadane's algorithm), after subtracting `cost` from each gain.
Stretch best_stretch(std::span<const int> gains, double cost) {
    Stretch best;
    Stretch open;
    for (const int gain : gains) {
        if (open.profit <= 0) open = {open.end, open.end};
        ++open.end;
        open.profit += gain - cost;
        if (open.profit > best.profit) best = open;
    }
    return best;
}

RETROFX_VECTORISED void find_staleness(const Weighted* goals, const Pixel* shown, std::size_t count,
                                       float* __restrict staleness) {
    const auto* lanes = reinterpret_cast<const float*>(goals);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [luma, red_green, blue_yellow] =
            opponents_of(level_of(shown[i], 0), level_of(shown[i], 1), level_of(shown[i], 2));
        const float first = lanes[4 * i] - luma;
        const float second = lanes[4 * i + 1] - red_green;
        const float third = lanes[4 * i + 2] - blue_yellow;
        staleness[i] = lanes[4 * i + 3] * (first * first + second * second + third * third);
    }
}

/// Adds the whole bits that painting each pixel of a row gains to its column. Returns their sum.
RETROFX_VECTORISED int add_gains(const float* staleness, int count, float lambda,
                                 int* __restrict column_gains) {
    constexpr int kMaxGain = 1 << 14;
    const float bits_per_error = 1 / lambda;
    int sum = 0;
    for (int x = 0; x < count; ++x) {
        // Positive floats sort as their bit patterns do, and an integer minimum is vectorised.
        const auto bits =
            std::bit_cast<float>(std::min(std::bit_cast<int>(staleness[x] * bits_per_error),
                                          std::bit_cast<int>(float{kMaxGain})));
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): lround would not be vectorised.
        const int gain = std::max(static_cast<int>(bits + 0.5F) - kPaintBits, 0);
        column_gains[x] += gain;
        sum += gain;
    }
    return sum;
}

}  // namespace

void DirtyRect::measure(std::size_t first, std::size_t count) {
    find_staleness(&goals[first], &shown[first], count, &staleness[first]);
}

void DirtyRect::crop(const Bounds& part) {
    if (part == bounds) return;
    const auto crop_plane = [&](auto& plane) {
        for (int y = part.top; y < part.bottom; ++y) {
            std::memmove(&plane[part.place_of(part.left, y)], &plane[bounds.place_of(part.left, y)],
                         sizeof(plane[0]) * part.width());
        }
        plane.resize(part.area());
    };
    crop_plane(goals);
    crop_plane(shown);
    crop_plane(staleness);
    bounds = part;
}

Bounds changed_part(const DirtyRect& area) {
    Bounds changed;
    std::size_t at = 0;
    for (int y = area.bounds.top; y < area.bounds.bottom; ++y) {
        for (int x = area.bounds.left; x < area.bounds.right; ++x, ++at) {
            if (area.staleness[at] > 0) changed.include(x, y);
        }
    }
    return changed;
}

Bounds worthwhile_part(const DirtyRect& area, float lambda) {
    const Bounds& all = area.bounds;
    Bounds glaring;
    std::vector<int> row_gains(all.height());
    std::vector<int> column_gains(all.width());
    for (int y = all.top; y < all.bottom; ++y) {
        const std::size_t first = all.place_of(all.left, y);
        row_gains[y - all.top] =
            add_gains(&area.staleness[first], all.width(), lambda, column_gains.data());
        const auto is_glaring = [&](int x) { return area.is_glaring(first + (x - all.left)); };
        int left = all.left;
        while (left < all.right && !is_glaring(left)) ++left;
        if (left == all.right) continue;
        int right = all.right;
        while (!is_glaring(right - 1)) --right;
        glaring.include({left, y, right, y + 1});
    }

    const Stretch rows = best_stretch(row_gains, kSkipBits * all.width());
    const Stretch columns = best_stretch(column_gains, kSkipBits * (rows.end - rows.begin));
    Bounds part = glaring;
    if (rows.profit > 0 && columns.profit > kPatchBits) {
        part.include({all.left + columns.begin, all.top + rows.begin, all.left + columns.end,
                      all.top + rows.end});
    }
    return part;
}

}  // namespace retrofx::gif
