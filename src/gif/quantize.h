#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "gif/pixel.h"

namespace retrofx::gif {

/// The colours that the picture shows, sorted; nothing if there are more than `most`.
std::optional<std::vector<Pixel>> exact_colors(const Image& picture, std::size_t most);

/// Up to `most` colours that stand well for the picture's.
std::vector<Pixel> fit_colors(const Image& picture, std::size_t most);

/// The index of the one of `colors` that is nearest to `color`.
std::size_t nearest(std::span<const Pixel> colors, Pixel color);

/// Colours that share their top `bits` in each channel are one cell of the colour cube.
struct Cells {
    unsigned bits;

    std::size_t count() const { return std::size_t{1} << 3 * bits; }
    std::size_t of(Pixel color) const {
        const auto top = [&](int index) { return channel(color, index) >> (8 - bits); };
        return top(0) | top(1) << bits | top(2) << 2 * bits;
    }
};

}  // namespace retrofx::gif
