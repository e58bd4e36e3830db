#pragma once

#include <functional>
#include <memory>
#include <string>

#include "graph/graph.h"
#include "text/layout.h"

namespace retrofx::effects {

/// What one frame shows of a text.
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

/// A text, and all that decides which pixels it covers.
struct Lettering {
    std::shared_ptr<text::Font> font;
    text::LayoutRules rules;
    text::Glyph cursor;
    std::function<Wording(FrameIndex)> wording_at;
    bool moves = false;

    /// Holds all of `text`, and the cursor wherever it may stand.
    PixelBox bounds_of(std::u32string_view text) const;
};

/// The coverage inside `box` as Gray8, grown by `outline_px`. It is redrawn only when the wording
/// changes.
graph::ImageId add_text_mask(graph::Graph& graph, const std::shared_ptr<const Lettering>& lettering,
                             PixelBox box, int outline_px);

}  // namespace retrofx::effects
