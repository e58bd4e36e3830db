#pragma once

#include <array>
#include <bitset>
#include <string_view>

#include "text/terminal/cell_buffer.h"
#include "text/terminal/escape_parser.h"

namespace retrofx::text {

/// A terminal emulator, which turns output with escape sequences into cells. Where terminals
/// differ, it follows asciinema's.
class Emulator {
public:
    explicit Emulator(Size size);

    /// Processes UTF-8 output. An escape sequence may be split between calls. A line feed does not
    /// imply a carriage return.
    void write(std::string_view bytes);
    void resize(Size size);

    /// The cursor's position. It stays on the last column while a wrap is pending.
    Offset cursor() const;
    Screen screen() const;

private:
    /// The state that DECSC saves.
    struct Cursor {
        Offset place;  ///< Past the last column while a wrap is pending.
        Cell pen;
        bool is_origin_mode = false;
        bool wraps = true;
    };

    void print(char32_t code);
    bool join_last_cell(char32_t code);
    void put(const Cell& cell);
    void control(char32_t code);
    void escape(const Command& command);
    void sequence(const Command& command);
    void move(const Command& command);
    void edit(const Command& command);
    void set_private_mode(int mode, bool is_set);

    void move_to_column(int x);
    /// In origin mode, `y` counts from the top margin.
    void move_to_row(int y);
    /// Stops at the scrolling region's margins.
    void move_down(int rows);
    void line_feed();
    void tab(int count);
    void save_cursor();
    void switch_screen(bool is_alternate);
    void soft_reset();
    Cell blank() const;

    Size size_;
    EscapeParser parser_;
    CellBuffer buffer_;
    CellBuffer other_buffer_;
    bool is_alternate_ = false;
    Cursor cursor_;
    Cursor saved_;
    Cursor other_saved_;
    int top_ = 0;  ///< The scrolling region, up to but not including `bottom_`.
    int bottom_;
    std::bitset<kLargestScreen.width + 1> tab_stops_;
    std::array<bool, 2> is_line_drawing_{};  ///< For the character sets G0 and G1.
    std::size_t charset_ = 0;
    bool shows_cursor_ = true;
    bool inserts_ = false;
    bool is_newline_mode_ = false;
};

}  // namespace retrofx::text
