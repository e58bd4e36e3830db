#pragma once

#include <memory>
#include <unordered_map>

#include <freetype/freetype.h>
#include <hb.h>

#include "text/color_paint.h"
#include "text/font.h"

namespace retrofx::text {

/// One typeface at one size, open in FreeType and HarfBuzz. Font chooses among these.
class Face {
public:
    struct Request {
        double height_px = 0;  ///< The line height.
        FontStyle style;       ///< Styles that the typeface lacks are synthesised.
        /// For a fallback that must match a bitmap font: the size of that font's pixels. It turns
        /// off antialiasing. Otherwise 0.
        int dot_px = 0;
    };

    Face(Typeface typeface, const Request& request);

    const FontMetrics& metrics() const { return metrics_; }
    bool is_bitmap() const { return kind_ == Kind::Bitmap; }
    bool is_monospace() const;
    bool has_color() const;

    /// The character's glyph index, or 0 if it has no glyph.
    unsigned index_of(char32_t code_point) const;
    const Glyph& glyph(unsigned index);

    /// Shapes a run of one script. `script` is an ISO 15924 tag.
    std::vector<ShapedGlyph> shape(const Run& run, std::uint32_t script);

private:
    enum class Kind { Outline, Bitmap, ColorBitmap };

    struct Close {
        void operator()(FT_Library library) const;
        void operator()(FT_Face face) const;
        void operator()(hb_font_t* font) const;
    };

    void check(bool holds, std::string_view why) const;
    void open(std::size_t file);
    void size_outlines(double height_px);
    void size_color_bitmaps(double height_px);
    void size_bitmaps(double height_px);
    Glyph render(unsigned index) const;

    Typeface typeface_;  ///< FreeType reads its bytes in place.
    std::unique_ptr<FT_LibraryRec_, Close> library_;
    std::unique_ptr<FT_FaceRec_, Close> face_;
    std::unique_ptr<hb_font_t, Close> shaper_;
    std::unique_ptr<PaintGraphs> paint_graphs_;
    Kind kind_ = Kind::Outline;
    bool is_crisp_ = false;
    double strike_scale_ = 1;  ///< The scale from a colour bitmap's size to the requested one.
    FontStyle synthetic_;
    FontMetrics metrics_;
    std::unordered_map<unsigned, Glyph> glyphs_;
};

}  // namespace retrofx::text
