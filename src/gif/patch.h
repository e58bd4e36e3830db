#pragma once

#include <vector>

#include "gif/bounds.h"
#include "gif/lzw.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// One GIF frame: a rectangle drawn over the screen.
struct Patch {
    Bounds bounds;
    std::vector<Pixel> colors;  ///< The palette. The next index, if below 256, is transparent.
    Bytes data;                 ///< LZW-compressed indices.
    bool clear_after = false;   ///< Disposal method 2: restore to background.
};

/// The bits per palette index, allowing for the transparent index.
inline int index_bits(std::span<const Pixel> colors) {
    return std::clamp(static_cast<int>(std::bit_width(colors.size())), 1, 8);
}

inline std::size_t table_bytes(std::span<const Pixel> colors) {
    return std::size_t{3} << index_bits(colors);
}

/// Appends the GIF header and the global colour table.
void append_header(Bytes& out, Size screen, const std::vector<Pixel>& colors);

/// Appends a frame, with a local colour table if `own_colors`. The muxer fills in the delay.
void append_patch(Bytes& out, const Patch& patch, bool own_colors);

}  // namespace retrofx::gif
