#pragma once

#include <map>
#include <memory>

#include "text/font.h"
#include "text/terminal/screen.h"

namespace retrofx::text {

enum class CursorShape { Block, Underline, Bar, None };

struct Theme {
    Vec4 foreground;
    Vec4 background;
    std::array<Vec4, 16> palette;
    CursorShape cursor = CursorShape::Block;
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

/// Draws screens, and of each only the cells that differ from the last.
class Painter {
public:
    Painter(std::shared_ptr<Font> font, const Page& page) : font_(std::move(font)), page_(page) {}

    /// Returns the same image while it would look the same. `is_lit` is the phase of blinking text.
    ImagePtr paint(const Screen& screen, const Theme& theme, bool is_lit);

private:
    using Rgba = std::array<std::uint8_t, 4>;

    /// All that decides a cell's pixels.
    struct Look {
        char32_t code = U' ';
        int width = 1;
        int part = 0;  ///< 1 is the right half of a wide character.
        Rgba ink{};
        Rgba paper{};
        bool underline = false;
        bool strike = false;
        CursorShape cursor = CursorShape::None;

        bool operator==(const Look&) const = default;
    };

    static Look look_at(const Screen& screen, Offset place, const Theme& theme, bool is_lit);
    const Image& mask_of(char32_t code, int width);
    void draw(Image& image, Offset place, const Look& look);

    std::shared_ptr<Font> font_;
    Page page_;
    std::map<std::pair<char32_t, int>, Image> masks_;
    std::vector<Look> looks_;
    Rgba background_{};
    ImagePtr image_;
};

}  // namespace retrofx::text
