#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "gif/lzw.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// A rectangle that grows to hold pixels. `right` and `bottom` lie just outside it.
struct Bounds {
    int left = INT_MAX;
    int top = INT_MAX;
    int right = 0;
    int bottom = 0;

    bool empty() const { return right == 0; }

    void include(int x, int y) {
        *this = {std::min(left, x), std::min(top, y), std::max(right, x + 1),
                 std::max(bottom, y + 1)};
    }
};

/// One frame of a GIF: what it paints over the screen.
struct Patch {
    Bounds bounds;
    std::vector<Pixel> colors;  ///< The index after the last, if there is one, paints nothing.
    Bytes indices;              ///< For the whole screen.
    bool clear_after = false;   ///< Its bounds turn transparent before the next patch.
};

/// The start of a file, with the colours that patches use unless they bring their own.
void append_header(Bytes& out, Size screen, const std::vector<Pixel>& colors);

/// The delay is left at 0, for the muxer to set.
void append_patch(Bytes& out, const Patch& patch, Size screen, bool own_colors);

}  // namespace retrofx::gif
