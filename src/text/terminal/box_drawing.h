#pragma once

#include <algorithm>

#include "base/image.h"

namespace retrofx::text {

/// Box drawing, blocks, shades, Braille, corner triangles, Powerline separators and sextants. A
/// font's own seldom reach the edges of the cell, and so leave seams.
bool is_box_character(char32_t code);

/// Its coverage, as Gray8.
Image draw_box_character(char32_t code, Size cell);

/// Of a light line, an underline and the cursor's bar, in pixels.
inline int line_thickness(Size cell) {
    return std::max(1, (cell.width + 2) / 8);
}

}  // namespace retrofx::text
