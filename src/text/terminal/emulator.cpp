#include "text/terminal/emulator.h"

#include <algorithm>
#include <utility>

#include "io/utf8.h"
#include "text/terminal/rendition.h"
#include "text/terminal/unicode.h"

namespace retrofx::text {
namespace {

/// The number of rows that asciinema's player can restore when the screen grows.
constexpr int kScrollbackRows = 100;
constexpr std::size_t kTabColumns = 8;

/// DEC Special Graphics, from "`" to "~".
constexpr std::u32string_view kLineDrawing = U"◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";

}  // namespace

Emulator::Emulator(Size size)
    : size_(size), buffer_(size, kScrollbackRows), other_buffer_({}, 0), bottom_(size.height) {
    for (std::size_t x = 0; x < tab_stops_.size(); x += kTabColumns) tab_stops_.set(x);
}

void Emulator::write(std::string_view bytes) {
    for (const char32_t code : decode_utf8(bytes)) {
        const std::optional<Command> command = parser_.feed(code);
        if (!command) continue;
        switch (command->kind) {
            case Command::Kind::Print: print(command->code); break;
            case Command::Kind::Control: control(command->code); break;
            case Command::Kind::Escape: escape(*command); break;
            case Command::Kind::ControlSequence: sequence(*command); break;
        }
    }
}

void Emulator::resize(Size size) {
    if (size.height != size_.height) {
        top_ = 0;
        bottom_ = size.height;
    }
    size_ = size;
    cursor_.place = buffer_.resize(size, cursor_.place);
    saved_.place = {std::min(saved_.place.x, size.width - 1),
                    std::min(saved_.place.y, size.height - 1)};
}

Offset Emulator::cursor() const {
    return {std::min(cursor_.place.x, size_.width - 1), cursor_.place.y};
}

Screen Emulator::screen() const {
    Screen screen(size_);
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) screen.at(x, y) = buffer_.at({x, y});
    }
    if (shows_cursor_) screen.cursor = cursor();
    return screen;
}

void Emulator::print(char32_t code) {
    if (is_line_drawing_[charset_] && code >= '`' && code <= '~') code = kLineDrawing[code - '`'];
    if (code > '~' && join_last_cell(code)) return;
    Cell cell = cursor_.pen;
    cell.code = code;
    cell.width = width_in_cells({&code, 1});
    if (cell.width > 0) put(cell);
}

/// Accents and the rest of an emoji sequence share the cell before the cursor.
bool Emulator::join_last_cell(char32_t code) {
    Offset last{cursor_.place.x - 1, cursor_.place.y};
    if (last.x < 0) return false;
    if (buffer_.at(last).width == 0) --last.x;
    Cell cell = buffer_.at(last);
    std::u32string characters = cell.code + cell.marks;
    if (!join_cell(characters, code)) return false;
    cell.code = characters.front();
    cell.marks = characters.substr(1);
    if (cell.width == 1 && width_in_cells(characters) == 2 && cursor_.place.x < size_.width) {
        cell.width = 2;
        ++cursor_.place.x;
    }
    buffer_.put(last, cell);
    return true;
}

void Emulator::put(const Cell& cell) {
    Offset& place = cursor_.place;
    if (place.x + cell.width > size_.width) {
        if (cursor_.wraps) {
            buffer_.mark_wrapped(place.y);
            line_feed();
        }
        place.x = cursor_.wraps ? 0 : size_.width - cell.width;
    }
    if (inserts_) buffer_.insert_cells(place, cell.width, blank());
    buffer_.put(place, cell);
    place.x += cell.width;
    if (!cursor_.wraps) move_to_column(place.x);
}

void Emulator::control(char32_t code) {
    switch (code) {
        case '\b': move_to_column(cursor().x - 1); break;
        case '\t': tab(1); break;
        case '\n':
        case '\v':
        case '\f':
            line_feed();
            if (is_newline_mode_) move_to_column(0);
            break;
        case '\r': move_to_column(0); break;
        case 0x0e: charset_ = 1; break;  // SO
        case 0x0f: charset_ = 0; break;  // SI
        default: break;
    }
}

void Emulator::escape(const Command& command) {
    if (command.marker == '(' || command.marker == ')') {
        is_line_drawing_[command.marker - '('] = command.code == '0';
    } else if (command.marker == '#' && command.code == '8') {  // DECALN
        buffer_.erase_rows(0, size_.height, {.code = 'E'});
    }
    if (command.marker != 0) return;
    switch (command.code) {
        case '7': save_cursor(); break;
        case '8': cursor_ = saved_; break;
        case 'D': control('\n'); break;  // IND
        case 'E':                        // NEL
            line_feed();
            move_to_column(0);
            break;
        case 'H': tab_stops_.set(cursor_.place.x); break;  // HTS
        case 'M':                                          // RI
            if (cursor_.place.y == top_) buffer_.scroll_down(top_, bottom_, 1, blank());
            move_down(-1);
            break;
        case 'c': *this = Emulator(size_); break;  // RIS
        default: break;
    }
}

void Emulator::sequence(const Command& command) {
    if (command.code == 'h' || command.code == 'l') {
        const bool is_set = command.code == 'h';
        for (const Command::Parameter& mode : command.parameters) {
            if (command.marker == '?') set_private_mode(mode[0], is_set);
            if (command.marker == 0 && mode[0] == 4) inserts_ = is_set;
            if (command.marker == 0 && mode[0] == 20) is_newline_mode_ = is_set;
        }
    }
    if (command.marker == '!' && command.code == 'p') soft_reset();
    if (command.marker != 0) return;

    const int first = command.number(0);
    switch (command.code) {
        case 'm': select_rendition(cursor_.pen, command.parameters); break;
        case 's': save_cursor(); break;
        case 'u': cursor_ = saved_; break;
        case 'r':  // DECSTBM
            if (const int bottom = std::min(command.number(1, size_.height), size_.height);
                command.number(0, 1) < bottom) {
                top_ = command.number(0, 1) - 1;
                bottom_ = bottom;
            }
            move_to_column(0);
            move_to_row(0);
            break;
        case 'g':  // TBC
            if (first == 0) tab_stops_.reset(cursor_.place.x);
            if (first == 3) tab_stops_.reset();
            break;
        case 'W':  // CTC
            if (first == 0 || first == 2) tab_stops_.set(cursor_.place.x, first == 0);
            if (first == 5) tab_stops_.reset();
            break;
        default: move(command); edit(command);
    }
}

void Emulator::move(const Command& command) {
    const int count = command.number(0, 1);
    switch (command.code) {
        case 'A': move_down(-count); break;  // CUU
        case 'B':
        case 'e': move_down(count); break;  // CUD, VPR
        case 'C':
        case 'a': move_to_column(cursor().x + count); break;  // CUF, HPR
        case 'D': move_to_column(cursor().x - count); break;  // CUB
        case 'E':
        case 'F':  // CNL, CPL
            move_down(command.code == 'E' ? count : -count);
            move_to_column(0);
            break;
        case 'G':
        case '`': move_to_column(count - 1); break;  // CHA, HPA
        case 'H':
        case 'f':  // CUP, HVP
            move_to_column(command.number(1, 1) - 1);
            move_to_row(count - 1);
            break;
        case 'd': move_to_row(count - 1); break;  // VPA
        case 'I': tab(count); break;              // CHT
        case 'Z': tab(-count); break;             // CBT
        default: break;
    }
}

void Emulator::edit(const Command& command) {
    const int count = command.number(0, 1);
    const int scope = command.number(0);
    // While a wrap is pending, erasing to the right keeps the last column.
    const auto [x, y] = cursor_.place;
    const int region_end = y < bottom_ ? bottom_ : size_.height;
    switch (command.code) {
        case 'J':  // ED
            if (scope == 0 || scope == 2) buffer_.erase_rows(y + 1, size_.height, blank());
            if (scope == 1 || scope == 2) buffer_.erase_rows(0, y, blank());
            [[fallthrough]];
        case 'K':  // EL
            if (scope > 2) break;
            buffer_.erase(y, scope == 0 ? x : 0, scope == 1 ? x + 1 : size_.width, blank());
            break;
        case 'X': buffer_.erase(y, x, x + count, blank()); break;  // ECH
        case '@':                                                  // ICH
            move_to_column(x);
            buffer_.insert_cells(cursor_.place, count, blank());
            break;
        case 'P':  // DCH
            move_to_column(x);
            buffer_.delete_cells(cursor_.place, count, blank());
            break;
        case 'L': buffer_.scroll_down(y, region_end, count, blank()); break;  // IL
        case 'M': buffer_.scroll_up(y, region_end, count, blank()); break;    // DL
        case 'S': buffer_.scroll_up(top_, bottom_, count, blank()); break;    // SU
        case 'T': buffer_.scroll_down(top_, bottom_, count, blank()); break;  // SD
        case 'b':                                                             // REP
            if (x > 0) {
                const int last = buffer_.at({x - 1, y}).width == 0 ? x - 2 : x - 1;
                const char32_t code = buffer_.at({last, y}).code;
                for (int i = 0; i < std::min(count, kLargestScreen.width); ++i) print(code);
            }
            break;
        default: break;
    }
}

void Emulator::set_private_mode(int mode, bool is_set) {
    switch (mode) {
        case 6:
            cursor_.is_origin_mode = is_set;
            move_to_column(0);
            move_to_row(0);
            break;
        case 7: cursor_.wraps = is_set; break;
        case 25: shows_cursor_ = is_set; break;
        case 47:
        case 1047:
        case 1048:
        case 1049: {
            const bool keeps_cursor = mode >= 1048;
            if (keeps_cursor && is_set) save_cursor();
            if (mode != 1048) switch_screen(is_set);
            if (keeps_cursor && !is_set) cursor_ = saved_;
            // Apply any resize that happened while the main screen was inactive.
            resize(size_);
            break;
        }
        default: break;
    }
}

void Emulator::move_to_column(int x) {
    cursor_.place.x = std::clamp(x, 0, size_.width - 1);
}

void Emulator::move_to_row(int y) {
    cursor_.place = {cursor().x, cursor_.is_origin_mode ? std::min(top_ + y, bottom_ - 1)
                                                        : std::min(y, size_.height - 1)};
}

void Emulator::move_down(int rows) {
    const int y = cursor_.place.y;
    const int highest = y < top_ ? 0 : top_;
    const int lowest = (y < bottom_ ? bottom_ : size_.height) - 1;
    cursor_.place = {cursor().x, std::clamp(y + rows, highest, lowest)};
}

void Emulator::line_feed() {
    if (cursor_.place.y == bottom_ - 1) buffer_.scroll_up(top_, bottom_, 1, blank());
    move_down(1);
}

void Emulator::tab(int count) {
    const int step = count > 0 ? 1 : -1;
    int x = cursor_.place.x;
    while (count != 0 && x + step >= 0 && x + step < size_.width) {
        x += step;
        if (tab_stops_[x]) count -= step;
    }
    move_to_column(x);
}

void Emulator::save_cursor() {
    saved_ = cursor_;
    saved_.place = cursor();
}

void Emulator::switch_screen(bool is_alternate) {
    if (std::exchange(is_alternate_, is_alternate) == is_alternate) return;
    if (is_alternate) other_buffer_ = CellBuffer(size_, 0, blank());
    std::swap(buffer_, other_buffer_);
    std::swap(saved_, other_saved_);
    // Either buffer may last have been used at another size.
    const Size size = buffer_.size();
    for (Offset* place : {&cursor_.place, &saved_.place}) {
        *place = {std::min(place->x, size.width), std::min(place->y, size.height - 1)};
    }
}

void Emulator::soft_reset() {
    cursor_ = {.place = cursor_.place, .wraps = cursor_.wraps};
    saved_ = {};
    top_ = 0;
    bottom_ = size_.height;
    is_line_drawing_ = {};
    charset_ = 0;
    shows_cursor_ = true;
    inserts_ = false;
}

Cell Emulator::blank() const {
    return cursor_.pen.blanked();
}

}  // namespace retrofx::text
