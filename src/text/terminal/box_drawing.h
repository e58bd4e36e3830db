#pragma once

#include <algorithm>

#include "base/image.h"

namespace retrofx::text {

/// Whether a character is drawn procedurally: box drawing, blocks, shades, Braille, corner
/// triangles, Powerline separators and sextants. A font's glyphs seldom reach the cell's edges, and
/// leave seams.
bool is_box_character(char32_t code);

/// Returns the character's coverage as Gray8.
Image draw_box_character(char32_t code, Size cell);

/// The thickness of a light line, an underline and the bar cursor, in pixels.
inline int line_thickness(Size cell) {
    return std::max(1, (cell.width + 2) / 8);
}

}  // namespace retrofx::text
