#include "gif/masking.h"

#include <cstdlib>

namespace retrofx::gif {
namespace {

/// The weights of a flat area and of the busiest one, and the contrast that is halfway between.
constexpr float kFlatWeight = 3.2F;
constexpr float kBusyWeight = 0.55F;
constexpr float kHalfContrast = 0.8F;
/// An error beside a smooth area shows too, so the smoothest neighbour has this much say.
constexpr float kNeighborShare = 0.5F;

/// The mean difference in levels between a block's pixels and those to their right and below.
float contrast_at(const Image& image, int column, int row) {
    constexpr int kBlock = Masking::kBlock;
    const auto [width, height] = image.size();
    if (width <= kBlock || height <= kBlock) return 0;
    const int left = std::min(column * kBlock, width - kBlock - 1);
    const int top = std::min(row * kBlock, height - kBlock - 1);
    const std::size_t down = sizeof(Pixel) * width;
    const auto* bytes =
        reinterpret_cast<const std::uint8_t*>(&pixels_of(image)[top * width + left]);
    int sum = 0;
    for (int y = 0; y < kBlock; ++y, bytes += down) {
        for (const std::uint8_t* other : {bytes + sizeof(Pixel), bytes + down}) {
#pragma GCC unroll 1  // GCC vectorises this loop only if it is not unrolled first.
            for (std::size_t i = 0; i < kBlock * sizeof(Pixel); ++i) {
                sum += std::abs(bytes[i] - other[i]);
            }
        }
    }
    return static_cast<float>(sum) / (2 * 3 * kBlock * kBlock);
}

}  // namespace

Masking::Masking(const Image& image, const Bounds& bounds)
    : blocks_{bounds.left / kBlock, bounds.top / kBlock, (bounds.right + kBlock - 1) / kBlock,
              (bounds.bottom + kBlock - 1) / kBlock} {
    const Bounds around{blocks_.left - 1, blocks_.top - 1, blocks_.right + 1, blocks_.bottom + 1};
    std::vector<float> contrasts;
    contrasts.reserve(around.area());
    for (int row = around.top; row < around.bottom; ++row) {
        for (int column = around.left; column < around.right; ++column) {
            contrasts.push_back(contrast_at(image, std::max(column, 0), std::max(row, 0)));
        }
    }
    const auto weight_of = [](float contrast) {
        return kBusyWeight +
               (kFlatWeight - kBusyWeight) * kHalfContrast / (kHalfContrast + contrast);
    };
    const std::size_t down = around.width();
    weights_.reserve(blocks_.area());
    for (int row = blocks_.top; row < blocks_.bottom; ++row) {
        for (int column = blocks_.left; column < blocks_.right; ++column) {
            const std::size_t at = around.place_of(column, row);
            const float least = std::min({contrasts[at], contrasts[at - 1], contrasts[at + 1],
                                          contrasts[at - down], contrasts[at + down]});
            weights_.push_back(weight_of(contrasts[at] + kNeighborShare * (least - contrasts[at])));
        }
    }
}

}  // namespace retrofx::gif
