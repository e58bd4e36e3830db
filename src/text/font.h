#pragma once

#include <memory>
#include <set>
#include <vector>

#include "text/glyph.h"
#include "text/typeface.h"
#include "text/utf8.h"

namespace retrofx::text {

constexpr double kMaxFontHeightPx = 4096;

struct FontMetrics {
    int line_height_px = 0;
    int ascent_px = 0;      ///< From the top of a line to its baseline.
    int cell_width_px = 0;  ///< The advance of "0".
    int dot_px = 1;         ///< How much a bitmap font is enlarged.
};

/// Characters that run in one direction. The rest of their line is context for joining.
struct Run {
    std::u32string_view line;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool is_right_to_left = false;
    bool has_ligatures = true;  ///< Those that a script requires are always formed.
};

struct ShapedGlyph {
    const Glyph* glyph = nullptr;  ///< Lasts as long as the font.
    std::size_t cluster = 0;       ///< The index in the line of the first character that it shows.
    double advance_px = 0;
    Vec2 offset;  ///< From the pen.
};

/// A typeface at one size. What it lacks comes from an installed font, and what no font has is
/// drawn as a hollow box. Use it from one thread at a time.
class Font {
public:
    /// `height_px` is that of a line. A bitmap font takes the tallest whole multiple of one of its
    /// sizes that fits, or else its smallest size. A broken font is an InputError that names it.
    /// What the typeface lacks of `style` is synthesised.
    Font(const Typeface& typeface, double height_px, FontStyle style = {});
    ~Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    const FontMetrics& metrics() const;
    bool is_bitmap() const;

    /// The run's glyphs from left to right.
    std::vector<ShapedGlyph> shape(const Run& run);

    /// One character by itself, in one colour if any font has it so. Lasts as long as the font.
    const Glyph& glyph(char32_t code_point);

    /// The code points that have had to be drawn as boxes.
    const std::set<char32_t>& missing() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace retrofx::text
