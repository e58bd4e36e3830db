#include "text/terminal/reorder.h"

#include <algorithm>
#include <string>

#include "text/bidi.h"
#include "text/terminal/box_drawing.h"

namespace retrofx::text {
namespace {

constexpr char32_t kLeftToRightMark = 0x200e;

void reorder_row(Screen& screen, int row) {
    // The mark sets the row's direction. It also stands in for the edges of boxes, and for gaps
    // of two or more blanks, so that the columns of a table keep their order.
    std::u32string codes{kLeftToRightMark};
    std::vector<int> columns{0};
    for (int x = 0; x < screen.size.width; ++x) {
        const Cell& cell = screen.at(x, row);
        if (cell.width == 0) continue;
        const bool is_gap = x > 0 && cell.code == U' ' && screen.at(x - 1, row).code == U' ';
        codes += is_gap || is_box_character(cell.code) ? kLeftToRightMark : cell.code;
        columns.push_back(x);
    }
    const std::vector<BidiLevel> levels = resolve_bidi(codes).levels;
    const std::u32string forms = presentation_forms(codes, levels);

    const std::optional<Offset> cursor = screen.cursor;
    std::vector<Cell> cells;
    for (const std::size_t i : visual_order(levels)) {
        if (i == 0) continue;
        if (cursor == Offset{columns[i], row}) screen.cursor->x = static_cast<int>(cells.size());
        Cell& first = screen.at(columns[i], row);
        if (is_right_to_left(levels[i])) first.code = forms[i];
        cells.insert(cells.end(), &first, &first + first.width);
    }
    std::ranges::move(cells, &screen.at(0, row));
}

}  // namespace

void reorder_bidi(Screen& screen) {
    std::u32string codes(screen.size.width, U' ');
    for (int row = 0; row < screen.size.height; ++row) {
        for (int x = 0; x < screen.size.width; ++x) codes[x] = screen.at(x, row).code;
        if (has_right_to_left(codes)) reorder_row(screen, row);
    }
}

}  // namespace retrofx::text
