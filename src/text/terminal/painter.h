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
    /// As on a tube, bold is brighter, and thicker only if it cannot be. In asciinema it is
    /// thicker.
    bool is_bold_bright = false;
    int dim_opacity = 128;  ///< Of 255.
};

/// Where cells lie in the picture.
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

/// Draws screens, and of each only the cells that differ from the last.
class ScreenRasterizer {
public:
    ScreenRasterizer(Typefaces typefaces, double font_px, const Page& page)
        : typefaces_(std::move(typefaces)), font_px_(font_px), page_(page) {}

    /// Returns the same image while it would look the same. `is_lit` is the phase of blinking text.
    ImagePtr paint(Screen screen, const Theme& theme, bool is_lit);

private:
    /// A character's share of one cell.
    struct Slice {
        const Glyph* sprite = nullptr;  ///< Null for a blank.
        int column = 0;                 ///< Counted from the character's first cell.
        Rgba8 ink{};

        bool operator==(const Slice&) const = default;
    };

    /// All that decides a cell's pixels.
    struct Look {
        Slice own;
        std::array<Slice, 2> overhangs{};  ///< Of the italics on each side.
        Rgba8 paper{};
        bool underline = false;
        bool strike = false;
        CursorShape cursor = CursorShape::None;

        bool operator==(const Look&) const = default;
    };

    Font& font(std::size_t style);
    const Glyph& sprite_of(const Cell& cell, bool is_thick);
    Look look_at(const Screen& screen, Offset place, const Theme& theme, bool is_lit);
    std::vector<Look> looks_of_row(const Screen& screen, int row, const Theme& theme, bool is_lit);
    void draw(Image& image, Offset place, const Look& look);

    Typefaces typefaces_;
    double font_px_;
    Page page_;
    std::array<std::unique_ptr<Font>, 4> fonts_;
    /// As tall as a cell, and placed from the top left of the character's first cell.
    std::unordered_map<std::u32string, Glyph> sprites_;
    std::vector<Look> looks_;
    Rgba8 background_{};
    ImagePtr image_;
};

}  // namespace retrofx::text
