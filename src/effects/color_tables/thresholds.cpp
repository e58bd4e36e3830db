#include "effects/color_tables/thresholds.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/hash.h"

namespace retrofx::effects {
namespace {

constexpr int kSide = kBlueNoiseSide;
constexpr int kArea = kSide * kSide;

std::uint8_t level_of(int rank, int count) {
    return static_cast<std::uint8_t>((256 * rank + 128) / count);
}

/// A binary pattern on a torus, with each cell's density. Integer arithmetic gives the same result
/// on every machine.
class Dots {
public:
    Dots() {
        for (int i = 0; i < 2 * kArea; ++i) {
            const auto around = [](int step) { return std::min(step, kSide - step); };
            const int x = around(i % kSide);
            const int y = around(i / (2 * kSide));
            // The long tail keeps the last few dots apart, at distances where the Gaussian is 0.
            const double squared = x * x + y * y;
            reach_[i] = static_cast<int>(1e7 * std::exp(-squared / 4.5) + 1e5 / (1 + squared));
        }
    }

    bool has(int place) const { return density_[place] >= kTaken; }

    void toggle(int place) {
        const int sign = has(place) ? -1 : 1;
        density_[place] += sign * kTaken;
        for (int y = 0; y < kSide; ++y) {
            const int row = (y - place / kSide + kSide) % kSide;
            const int* reach = &reach_[2 * kSide * row + kSide - place % kSide];
            for (int x = 0; x < kSide; ++x) density_[kSide * y + x] += sign * reach[x];
        }
    }

    int remove_tightest_cluster() { return toggle_first(std::ranges::max(density_)); }
    int fill_largest_void() { return toggle_first(std::ranges::min(density_)); }

private:
    /// Added to cells with a dot. It exceeds any density, so dots rank above voids.
    static constexpr int kTaken = 1 << 30;

    int toggle_first(int density) {
        const auto place =
            static_cast<int>(std::ranges::find(density_, density) - density_.begin());
        toggle(place);
        return place;
    }

    /// The kernel. Each row is stored twice, so that a wrapped row is contiguous.
    std::vector<int> reach_ = std::vector<int>(std::size_t{2} * kArea);
    std::vector<int> density_ = std::vector<int>(kArea);
};

}  // namespace

Image bayer_thresholds(int side) {
    Image tile({side, side}, PixelFormat::Gray8);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            int rank = 0;
            for (int bit = 1; bit < side; bit *= 2) {
                rank = 4 * rank + (((x ^ y) & bit) != 0 ? 2 : 0) + ((y & bit) != 0 ? 1 : 0);
            }
            tile.row(y)[x] = level_of(rank, side * side);
        }
    }
    return tile;
}

Image blue_noise_thresholds() {
    Dots start;
    int count = 0;
    for (int place = 0; place < kArea; ++place) {
        if (unit_hash(0, place) >= 0.1) continue;
        start.toggle(place);
        ++count;
    }
    for (int moves = 0; moves < kArea; ++moves) {
        const int from = start.remove_tightest_cluster();
        if (start.fill_largest_void() == from) break;
    }

    Image tile({kSide, kSide}, PixelFormat::Gray8);
    Dots fewer = start;
    for (int rank = count - 1; rank >= 0; --rank) {
        tile.bytes()[fewer.remove_tightest_cluster()] = level_of(rank, kArea);
    }
    for (int rank = count; rank < kArea; ++rank) {
        tile.bytes()[start.fill_largest_void()] = level_of(rank, kArea);
    }
    return tile;
}

}  // namespace retrofx::effects
