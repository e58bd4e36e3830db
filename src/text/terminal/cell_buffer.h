#pragma once

#include <deque>
#include <vector>

#include "text/terminal/screen.h"

namespace retrofx::text {

/// A terminal's rows and scrollback. No edit leaves half of a wide character. Ranges exclude their
/// end, and `blank` fills the cells that an edit empties.
class CellBuffer {
public:
    CellBuffer(Size size, int max_scrollback, const Cell& blank = {});

    Size size() const { return size_; }
    const Cell& at(Offset place) const { return row(place.y).cells[place.x]; }

    /// The cell must fit in its row.
    void put(Offset place, const Cell& cell);
    /// Marks a row as soft-wrapped, so that a resize can join it to the next.
    void mark_wrapped(int y) { row(y).is_wrapped = true; }

    void erase(int y, int begin, int end, const Cell& blank);
    void erase_rows(int begin, int end, const Cell& blank);
    void insert_cells(Offset place, int count, const Cell& blank);
    void delete_cells(Offset place, int count, const Cell& blank);
    void scroll_up(int begin, int end, int count, const Cell& blank);
    void scroll_down(int begin, int end, int count, const Cell& blank);

    /// Reflows the text, and returns the cursor's new position.
    Offset resize(Size size, Offset cursor);

private:
    struct Row {
        std::vector<Cell> cells;
        bool is_wrapped = false;
    };

    int scrollback() const { return static_cast<int>(rows_.size()) - size_.height; }
    Row& row(int y) { return rows_[scrollback() + y]; }
    const Row& row(int y) const { return rows_[scrollback() + y]; }

    /// Blanks a wide character that spans the left edge of column `x`.
    void split_at(int y, int x, const Cell& blank);
    /// Here the cursor's row counts from the start of the scrollback.
    Offset reflow(int columns, Offset cursor);
    void trim_scrollback();

    Size size_;
    int max_scrollback_;
    std::deque<Row> rows_;
};

}  // namespace retrofx::text
