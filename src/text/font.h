#pragma once

#include <memory>
#include <set>
#include <vector>

#include "io/utf8.h"
#include "text/characters.h"
#include "text/glyph.h"
#include "text/typeface.h"

namespace retrofx::text {

constexpr double kMaxFontHeightPx = 4096;

struct FontMetrics {
    int line_height_px = 0;
    int ascent_px = 0;      ///< From the top of a line to its baseline.
    int cell_width_px = 0;  ///< The advance of "0".
    int dot_px = 1;         ///< The integer scale factor of a bitmap font.
};

/// Characters that run in one direction. The rest of their line is context for joining.
struct Run {
    std::u32string_view line;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool is_right_to_left = false;
    bool has_ligatures = true;  ///< Optional ligatures. Required ones are always formed.
};

struct ShapedGlyph {
    const Glyph* glyph = nullptr;  ///< Valid for the font's lifetime.
    std::size_t cluster = 0;       ///< The index in the line of the first character that it shows.
    double advance_px = 0;
    Vec2 offset;  ///< Relative to the pen.
};

/// A typeface at one size. Missing glyphs come from an installed fallback font, or else are drawn
/// as a hollow box. It is not thread-safe.
class Font {
public:
    /// `height_px` is the line height. A bitmap font uses the tallest integer multiple of one of
    /// its sizes that fits, or else its smallest size. Styles that the typeface lacks are
    /// synthesised. Throws an InputError that names the font if it is broken.
    Font(const Typeface& typeface, double height_px, FontStyle style = {});
    ~Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    const FontMetrics& metrics() const;
    bool is_bitmap() const;

    /// The run's glyphs from left to right.
    std::vector<ShapedGlyph> shape(const Run& run);

    /// One character's unshaped glyph, monochrome if possible. It is valid for the font's lifetime.
    const Glyph& glyph(char32_t code_point);

    /// The code points that were drawn as boxes so far.
    const std::set<char32_t>& missing() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace retrofx::text
