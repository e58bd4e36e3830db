#pragma once

#include <functional>
#include <memory>
#include <string>

#include "graph/graph.h"
#include "text/layout.h"

namespace retrofx::effects {

/// The text and typing state of one frame.
struct Wording {
    std::u32string text;
    std::size_t revealed = 0;
    bool has_cursor = false;

    bool operator==(const Wording&) const = default;
};

/// Pixels from `low` up to, and not including, `high`.
struct PixelBox {
    Offset low;
    Offset high;

    Size size() const { return {high.x - low.x, high.y - low.y}; }
    bool empty() const { return high.x <= low.x || high.y <= low.y; }
};

/// The smallest box that contains both.
PixelBox hull(PixelBox a, PixelBox b);

/// A text with its font, layout rules and cursor.
struct Lettering {
    std::shared_ptr<text::Font> font;
    text::LayoutRules rules;
    text::Glyph cursor;
    std::function<Wording(FrameIndex)> wording_at;
    bool is_animated = false;

    /// The bounding box of `layout` and of every cursor position.
    PixelBox bounds_of(const text::Layout& layout) const;
};

enum class TextMask {
    Letters,     ///< The coverage of all but colour glyphs, as Gray8.
    Silhouette,  ///< The coverage of everything, as Gray8.
    Emoji,       ///< The colour glyphs, as Rgba8.
};

/// Adds a mask of the text inside `box`, dilated by `outline_px`. It is redrawn only when the
/// wording changes.
graph::ImageId add_text_mask(graph::Graph& graph, const std::shared_ptr<const Lettering>& lettering,
                             PixelBox box, TextMask kind, int outline_px = 0);

}  // namespace retrofx::effects
