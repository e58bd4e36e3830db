#pragma once

#include <memory>
#include <set>

#include "base/image.h"
#include "text/typeface.h"
#include "text/utf8.h"

namespace retrofx::text {

constexpr double kMostFontHeightPx = 4096;

struct Glyph {
    Image coverage{{}, PixelFormat::Gray8};  ///< It may have no pixels.
    Offset bearing;  ///< From the pen, on the baseline, to the top left of `coverage`; y runs down.
    double advance_px = 0;  ///< Whole in a bitmap font.
};

struct FontMetrics {
    int line_height_px = 0;
    int ascent_px = 0;      ///< From the top of a line to its baseline.
    int cell_width_px = 0;  ///< The advance of "0".
    int dot_px = 1;         ///< How much a bitmap font is enlarged.
};

/// A typeface at one size. Use it from one thread at a time.
class Font {
public:
    /// `height_px` is that of a line. A bitmap font takes the tallest whole multiple of one of its
    /// sizes that fits, or else its smallest size. A broken font is an InputError that names it.
    Font(const Typeface& typeface, double height_px);
    ~Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    const FontMetrics& metrics() const;
    bool is_bitmap() const;

    /// Lasts as long as the font. What the typeface lacks comes from an installed font, and may be
    /// wider than a cell; what no font has is drawn as a hollow box. Control characters are empty.
    const Glyph& glyph(char32_t code_point);

    /// To add to the advance of `left`.
    double kerning_px(char32_t left, char32_t right) const;

    /// The code points that glyph() has had to draw as boxes.
    const std::set<char32_t>& missing() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Raises the Gray8 `canvas` to the glyph's coverage, with the pen at `pen`. Clips at the edges.
void stamp(Image& canvas, const Glyph& glyph, Offset pen);

}  // namespace retrofx::text
