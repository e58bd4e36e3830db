#include "text/terminal/cell_buffer.h"

#include <algorithm>
#include <utility>

namespace retrofx::text {

CellBuffer::CellBuffer(Size size, int max_scrollback, const Cell& blank)
    : size_(size),
      max_scrollback_(max_scrollback),
      rows_(size.height, {std::vector(size.width, blank)}) {}

void CellBuffer::split_at(int y, int x, const Cell& blank) {
    std::vector<Cell>& cells = row(y).cells;
    if (x < size_.width && cells[x].width == 0) cells[x - 1] = cells[x] = blank;
}

void CellBuffer::put(Offset place, const Cell& cell) {
    const Cell blank = cell.blanked();
    split_at(place.y, place.x, blank);
    split_at(place.y, place.x + cell.width, blank);
    std::vector<Cell>& cells = row(place.y).cells;
    cells[place.x] = cell;
    if (cell.width == 2) {
        cells[place.x + 1] = blank;
        cells[place.x + 1].width = 0;
    }
}

void CellBuffer::erase(int y, int begin, int end, const Cell& blank) {
    end = std::min(end, size_.width);
    split_at(y, begin, blank);
    split_at(y, end, blank);
    std::fill(row(y).cells.begin() + begin, row(y).cells.begin() + end, blank);
    if (end == size_.width) row(y).is_wrapped = false;
}

void CellBuffer::erase_rows(int begin, int end, const Cell& blank) {
    for (int y = begin; y < end; ++y) erase(y, 0, size_.width, blank);
}

void CellBuffer::insert_cells(Offset place, int count, const Cell& blank) {
    count = std::min(count, size_.width - place.x);
    split_at(place.y, place.x, blank);
    split_at(place.y, size_.width - count, blank);
    std::vector<Cell>& cells = row(place.y).cells;
    cells.resize(size_.width - count);
    cells.insert(cells.begin() + place.x, count, blank);
}

void CellBuffer::delete_cells(Offset place, int count, const Cell& blank) {
    count = std::min(count, size_.width - place.x);
    erase(place.y, place.x, place.x + count, blank);
    std::vector<Cell>& cells = row(place.y).cells;
    std::rotate(cells.begin() + place.x, cells.begin() + place.x + count, cells.end());
    row(place.y).is_wrapped = false;
}

void CellBuffer::scroll_up(int begin, int end, int count, const Cell& blank) {
    count = std::min(count, end - begin);
    if (end < size_.height) row(end - 1).is_wrapped = false;
    if (begin > 0) row(begin - 1).is_wrapped = false;
    const int top = scrollback();
    rows_.insert(rows_.begin() + top + end, count, {std::vector(size_.width, blank)});
    // Rows that leave at the top of the screen become scrollback.
    if (begin > 0) rows_.erase(rows_.begin() + top + begin, rows_.begin() + top + begin + count);
    trim_scrollback();
}

void CellBuffer::scroll_down(int begin, int end, int count, const Cell& blank) {
    count = std::min(count, end - begin);
    erase_rows(end - count, end, blank);
    const auto top = rows_.begin() + scrollback();
    std::rotate(top + begin, top + end - count, top + end);
    if (begin > 0) row(begin - 1).is_wrapped = false;
    row(end - 1).is_wrapped = false;
}

Offset CellBuffer::resize(Size size, Offset cursor) {
    if (size == size_) return cursor;
    cursor = {std::min(cursor.x, size_.width), scrollback() + std::min(cursor.y, size_.height - 1)};
    if (size.width != size_.width) cursor = reflow(size.width, cursor);

    // A shorter screen loses the rows below the cursor first, and a taller one shows scrollback.
    const int count = static_cast<int>(rows_.size());
    const int lost = std::clamp(size_.height - size.height, 0, count - 1 - cursor.y);
    const int kept = std::clamp(count - lost, size.height, cursor.y + size.height);
    rows_.resize(kept, {std::vector<Cell>(size.width)});
    size_ = size;
    cursor.y -= scrollback();
    trim_scrollback();
    return cursor;
}

Offset CellBuffer::reflow(int columns, Offset cursor) {
    const std::deque<Row> old_rows = std::exchange(rows_, {});
    Offset moved;
    bool continues = false;
    for (int y = 0; y < std::ssize(old_rows); ++y) {
        const Row& old = old_rows[y];
        if (!std::exchange(continues, old.is_wrapped)) rows_.emplace_back();
        int length = size_.width;
        while (!old.is_wrapped && length > 0 && old.cells[length - 1] == Cell{}) --length;
        const auto place_cursor = [&](int x) {
            const int column = static_cast<int>(rows_.back().cells.size()) + cursor.x - x;
            moved = {std::min(column, columns - 1), static_cast<int>(rows_.size()) - 1};
        };
        for (int x = 0; x < length; ++x) {
            if (std::ssize(rows_.back().cells) + old.cells[x].width > columns) {
                rows_.back().is_wrapped = true;
                rows_.emplace_back();
            }
            if (cursor == Offset{x, y}) place_cursor(x);
            rows_.back().cells.push_back(old.cells[x]);
        }
        if (cursor.y == y && cursor.x >= length) place_cursor(length);
    }
    for (Row& each : rows_) each.cells.resize(columns);
    return moved;
}

void CellBuffer::trim_scrollback() {
    while (scrollback() > max_scrollback_) rows_.pop_front();
}

}  // namespace retrofx::text
