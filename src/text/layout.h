#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "text/font.h"

namespace retrofx::text {

struct LayoutRules {
    Vec2 align;   ///< A point of the block, from (0, 0) at its top left to (1, 1).
    Vec2 anchor;  ///< The position of that point, in pixels.
    double wrap_px = std::numeric_limits<double>::infinity();
    double line_spacing = 1;
    double letter_spacing_px = 0;
};

struct PlacedGlyph {
    const Glyph* glyph = nullptr;
    Offset pen;
    std::size_t character = 0;  ///< The index of the first character that it shows.
};

struct Line {
    std::vector<PlacedGlyph> glyphs;
    /// The line's character range, without the line break or the blanks at which it wrapped.
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct Layout {
    std::vector<Line> lines;
    /// Pen positions for a cursor one cell wide: one for each character, including line breaks, and
    /// one for the end.
    std::vector<Offset> carets;
    Vec2 size;
    bool splits_a_word = false;

    bool has_color() const;
};

/// Shapes and wraps text. Each paragraph runs in the direction of its first letter. Lines break at
/// spaces, zero-width spaces and soft hyphens, and between ideographs. They break inside a word
/// only if it is wider than a line.
Layout lay_out(Font& font, std::u32string_view text, const LayoutRules& rules = {});

}  // namespace retrofx::text
