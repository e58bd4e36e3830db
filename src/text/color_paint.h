#pragma once

#include <optional>
#include <vector>

#include <freetype/freetype.h>

#include "text/glyph.h"

namespace retrofx::text {

/// Draws a font's COLR version 1 glyphs. FreeType does not render them, and Debian 12's version
/// cannot parse them.
class PaintGraphs {
public:
    /// `face` must outlive this.
    explicit PaintGraphs(FT_Face face);

    bool has(unsigned index) const;

    /// Draws a glyph at the face's size. Returns nullopt if its graph is damaged or cyclic.
    std::optional<Glyph> paint(unsigned index, double advance_px) const;

private:
    FT_Face face_;
    std::vector<std::uint8_t> table_;
};

}  // namespace retrofx::text
