#pragma once

#include <optional>
#include <vector>

#include <freetype/freetype.h>

#include "text/glyph.h"

namespace retrofx::text {

/// A font's COLR version 1 glyphs. FreeType does not draw these, and Debian 12's does not read
/// them.
class PaintGraphs {
public:
    /// `face` must outlive this.
    explicit PaintGraphs(FT_Face face);

    bool has(unsigned index) const;

    /// Draws a glyph at the face's size. Empty if its graph is damaged or endless.
    std::optional<Glyph> paint(unsigned index, double advance_px) const;

private:
    FT_Face face_;
    std::vector<std::uint8_t> table_;
};

}  // namespace retrofx::text
