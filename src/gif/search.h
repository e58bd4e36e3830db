#pragma once

#include <vector>

#include "gif/dirty_rect.h"
#include "gif/lzw.h"

namespace retrofx::gif {

struct RateDistortion {
    float lambda = 0;       ///< The error that one bit is worth. At 0, only exact matches do.
    float usual_error = 0;  ///< Of the nearest colour, in a pixel of weight 1.
    std::size_t bands = 1;  ///< Searched on a thread each, and each from an empty dictionary.
};

struct Coded {
    Bytes indices;
    Bytes data;
    double error = 0;
    std::vector<Pixel> better_colors;  ///< Each moved to the middle of the pixels that it got.
};

/// Chooses the indices and their codes together, for the least error plus priced bits. The index
/// after the last colour, if there is one, is clear.
Coded search(const DirtyRect& area, std::span<const Pixel> colors, const RateDistortion& rd);

}  // namespace retrofx::gif
