#pragma once

#include <vector>

#include "gif/dirty_rect.h"
#include "gif/lzw.h"

namespace retrofx::gif {

struct RateDistortion {
    float lambda = 0;         ///< The error that one bit is worth. 0 is lossless.
    float typical_error = 0;  ///< The mean palette error, for a pixel of weight 1.
    std::size_t bands = 1;    ///< They are searched in parallel, from empty dictionaries.
};

struct Coded {
    Bytes indices;
    Bytes data;
    double error = 0;
    std::vector<Pixel> better_colors;  ///< Each colour moved to the mean of its pixels.
};

/// Lossy LZW: chooses palette indices and codes together to minimise error + lambda * bits. The
/// index after the last colour, if below 256, is transparent.
Coded search(const DirtyRect& area, std::span<const Pixel> colors, const RateDistortion& rd);

}  // namespace retrofx::gif
