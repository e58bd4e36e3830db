#pragma once

#include <string>

#include "text/terminal/emulator.h"

namespace retrofx::test {

/// A screen's rows without trailing blanks, joined by "|". Non-ASCII characters become "-".
inline std::string screen_text(const text::Screen& screen) {
    std::string all;
    for (int row = 0; row < screen.size.height; ++row) {
        for (int column = 0; column < screen.size.width; ++column) {
            const char32_t code = screen.at(column, row).code;
            all += code < 128 ? static_cast<char>(code) : '-';
        }
        all.erase(all.find_last_not_of(' ') + 1);
        all += '|';
    }
    return all.erase(all.find_last_not_of('|') + 1);
}

}  // namespace retrofx::test
