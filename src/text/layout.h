#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "text/font.h"

namespace retrofx::text {

struct LayoutRules {
    Vec2 align;   ///< A point of the block, from (0, 0) at its top left to (1, 1).
    Vec2 anchor;  ///< Where that point goes.
    double wrap_px = std::numeric_limits<double>::infinity();
    double line_spacing = 1;
    double letter_spacing_px = 0;
};

struct Layout {
    /// On the baseline: one for each character, line breaks too, and then one for the end.
    std::vector<Offset> pens;
    Vec2 size;
    bool splits_a_word = false;
};

/// Wraps at spaces, and inside a word only if it is wider than a line.
Layout lay_out(Font& font, std::u32string_view text, const LayoutRules& rules);

}  // namespace retrofx::text
