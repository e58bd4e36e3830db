#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "text/font.h"
#include "text/terminal/screen.h"

namespace retrofx::text {

enum class CursorShape { Block, Underline, Bar, None };

struct Theme {
    Vec4 foreground;
    Vec4 background;
    std::array<Vec4, 16> palette;
    CursorShape cursor = CursorShape::Block;
    /// If true, bold text is brighter, as on a CRT terminal, and thicker only if it cannot be
    /// brighter. If false, it is thicker, as in asciinema.
    bool is_bold_bright = false;
    int dim_opacity = 128;  ///< From 0 to 255.
};

/// The layout of the cell grid in the image.
struct Page {
    Size cells;
    Size cell_px;
    Offset padding_px;

    Size size_px() const {
        return {cells.width * cell_px.width + 2 * padding_px.x,
                cells.height * cell_px.height + 2 * padding_px.y};
    }
};

/// Regular, bold, italic, and bold italic.
using Typefaces = std::array<Typeface, 4>;

Typefaces styles_of(const Typeface& regular);

/// Rasterises screens, redrawing only the cells that changed since the last one.
class ScreenRasterizer {
public:
    ScreenRasterizer(Typefaces typefaces, double font_px, const Page& page)
        : typefaces_(std::move(typefaces)), font_px_(font_px), page_(page) {}

    /// Returns the same image pointer if nothing changed. `is_lit` is the phase of blinking text.
    ImagePtr paint(Screen screen, const Theme& theme, bool is_lit);

private:
    /// The part of a character that lies in one cell.
    struct Slice {
        const Glyph* sprite = nullptr;  ///< Null for a blank.
        int column = 0;                 ///< Counted from the character's first cell.
        Rgba8 ink{};

        bool operator==(const Slice&) const = default;
    };

    /// Everything that determines a cell's pixels.
    struct CellAppearance {
        Slice own;
        std::array<Slice, 2> overhangs{};  ///< From italic characters on each side.
        Rgba8 paper{};
        bool underline = false;
        bool strike = false;
        CursorShape cursor = CursorShape::None;

        bool operator==(const CellAppearance&) const = default;
    };

    Font& font(std::size_t style);
    const Glyph& sprite_of(const Cell& cell, bool is_thick);
    CellAppearance appearance_at(const Screen& screen, Offset place, const Theme& theme,
                                 bool is_lit);
    std::vector<CellAppearance> row_appearances(const Screen& screen, int row, const Theme& theme,
                                                bool is_lit);
    void draw(Image& image, Offset place, const CellAppearance& appearance);

    Typefaces typefaces_;
    double font_px_;
    Page page_;
    std::array<std::unique_ptr<Font>, 4> fonts_;
    /// The glyph cache. Each is a cell tall, and positioned from the top left of its first cell.
    std::unordered_map<std::u32string, Glyph> sprites_;
    std::vector<CellAppearance> appearances_;
    Rgba8 background_{};
    ImagePtr image_;
};

}  // namespace retrofx::text
