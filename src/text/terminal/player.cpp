#include "text/terminal/player.h"

#include <algorithm>

#include "base/time.h"

namespace retrofx::text {
namespace {

int rows_in_use(const Screen& screen) {
    auto count = std::ssize(screen.cells);
    while (count > 0 && screen.cells[count - 1].code == U' ') --count;
    return static_cast<int>((count + screen.size.width - 1) / screen.size.width);
}

/// The checklist, a rule, and as many of the output's latest rows as fit below.
Screen under_checklist(const Screen& checklist, const Screen& output, int cursor_row) {
    const int rule = rows_in_use(checklist);
    const int top = rule + 1;
    const Size size = output.size;
    const int needed = std::max(rows_in_use(output), cursor_row + 1);
    const int first = std::max(0, needed - (size.height - top));

    Screen screen(size);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            screen.at(column, row) = row < rule    ? checklist.at(column, row)
                                     : row == rule ? Cell{.code = U'─', .dim = true}
                                                   : output.at(column, row - top + first);
        }
    }
    if (output.cursor && cursor_row >= first) {
        screen.cursor = Offset{output.cursor->x, cursor_row - first + top};
    }
    return screen;
}

}  // namespace

const Screen& Player::screen_at(double seconds) {
    const double until = std::max(seconds, 0.0) + kTimeSlack;
    if (until < last_change_) rewind();
    for (; next_ && next_->seconds <= until; next_ = stream_()) play(*next_);
    if (!screen_) {
        screen_ = output_->screen();
        if (checklist_) {
            screen_ = under_checklist(checklist_->screen(), *screen_, output_->cursor().y);
        }
    }
    return *screen_;
}

void Player::rewind() {
    stream_ = recording_.open();
    next_ = stream_();
    output_.emplace(recording_.size);
    checklist_.reset();
    screen_.reset();
    last_change_ = 0;
}

void Player::play(const Event& event) {
    switch (event.kind) {
        case Event::Kind::Output: output_->write(event.bytes); break;
        case Event::Kind::Resize: output_->resize(event.size); break;
        case Event::Kind::Checklist:
            if (!checklist_) checklist_.emplace(checklist_size(recording_.size));
            checklist_->write(event.bytes);
            break;
    }
    screen_.reset();
    last_change_ = event.seconds;
}

}  // namespace retrofx::text
