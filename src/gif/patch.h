#pragma once

#include <vector>

#include "gif/bounds.h"
#include "gif/lzw.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// One frame of a GIF: what it paints over the screen.
struct Patch {
    Bounds bounds;
    std::vector<Pixel> colors;  ///< The index after the last, if there is one, paints nothing.
    Bytes data;                 ///< Its indices, in LZW.
    bool clear_after = false;   ///< Its bounds turn transparent before the next patch.
};

/// Leaves room for the clear index.
inline int index_bits(std::span<const Pixel> colors) {
    return std::clamp(static_cast<int>(std::bit_width(colors.size())), 1, 8);
}

inline std::size_t table_bytes(std::span<const Pixel> colors) {
    return std::size_t{3} << index_bits(colors);
}

/// The start of a file, with the colours that patches use unless they bring their own.
void append_header(Bytes& out, Size screen, const std::vector<Pixel>& colors);

/// The delay is left at 0, for the muxer to set.
void append_patch(Bytes& out, const Patch& patch, bool own_colors);

}  // namespace retrofx::gif
