#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace retrofx::text {

/// Splits UTF-8 text into case-folded, normalised words: "Where's the CAFÉ?" gives "where", "s",
/// "the" and "café". Chinese and Japanese have no spaces, so there each character is a word.
std::vector<std::string> words_of(std::string_view text);

/// One cell's characters, one control character or one escape sequence.
struct Token {
    std::string_view bytes;
    int width = 0;  ///< In cells.

    bool is_space() const { return bytes == " "; }
    bool is_escape() const { return bytes.front() == '\x1b'; }
};

std::vector<Token> tokens_of(std::string_view text);

/// The width of one cell's characters: 0, 1 or 2.
int width_in_cells(std::u32string_view characters);

/// Adds `next` to a cell's characters if it belongs with them, as an accent or the rest of an emoji
/// does. Returns whether it did.
bool join_cell(std::u32string& characters, char32_t next);

}  // namespace retrofx::text
