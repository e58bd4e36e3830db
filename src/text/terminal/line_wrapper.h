#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/terminal/emulator.h"
#include "text/terminal/unicode.h"

namespace retrofx::text {

/// One character, and the output that puts it on the screen.
struct Stroke {
    std::string character;  ///< Empty for an escape sequence, which takes no time.
    std::string output;
    std::string undo;  ///< The output that erases it, valid while it is the last stroke.
};

/// Converts text to terminal output with word wrapping.
class LineWrapper {
public:
    /// Lines after a break start at the column `indent`.
    LineWrapper(Size size, bool wraps_words, int indent = 0)
        : emulator_(size), columns_(size.width), wraps_words_(wraps_words), indent_(indent) {}

    std::vector<Stroke> write(std::string_view text);
    void undo(const Stroke& stroke);

    bool is_at_line_start() const { return column_ == 0; }

private:
    Stroke make_stroke(const Token& token, int columns_needed);

    Emulator emulator_;  ///< Tracks where escape sequences leave the cursor.
    int columns_;
    bool wraps_words_;
    int indent_;
    int column_ = 0;  ///< Equals `columns_` on a full line.
};

}  // namespace retrofx::text
