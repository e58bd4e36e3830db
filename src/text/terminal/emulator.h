#pragma once

#include <memory>
#include <string_view>

#include "text/terminal/escape_filter.h"
#include "text/terminal/screen.h"

struct VTerm;

namespace retrofx::text {

/// An xterm's state: output and its escape sequences go in, and cells come out.
class Emulator {
public:
    explicit Emulator(Size size);
    Emulator(const Emulator&) = delete;
    Emulator& operator=(const Emulator&) = delete;

    /// UTF-8. A line feed alone does not return the cursor.
    void write(std::string_view bytes);
    void resize(Size size);

    /// Stays on the last column when that has just been filled.
    Offset cursor() const;
    Screen screen() const;

private:
    std::unique_ptr<VTerm, void (*)(VTerm*)> terminal_;
    EscapeFilter filter_;
    bool shows_cursor_ = true;
};

}  // namespace retrofx::text
