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

/// Colours that share their top six bits in each channel are one cell.
constexpr std::size_t kCells = std::size_t{1} << 18U;

inline std::size_t cell_of(Pixel color) {
    return (color >> 2U & 0x3fU) | (color >> 4U & 0xfc0U) | (color >> 6U & 0x3f000U);
}

}  // namespace retrofx::gif
