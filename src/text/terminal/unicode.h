#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace retrofx::text {

/// The words of UTF-8 text, in one case and one spelling: "Where's the CAFÉ?" gives "where", "s",
/// "the" and "café". Chinese and Japanese have no spaces, so there each character is a word.
std::vector<std::string> words_of(std::string_view text);

/// One character with its accents, one control character or one escape sequence.
struct Token {
    std::string_view bytes;
    int width = 0;  ///< In cells.

    bool is_space() const { return bytes == " "; }
    bool is_escape() const { return bytes.front() == '\x1b'; }
};

std::vector<Token> tokens_of(std::string_view text);

/// The characters to draw for UTF-8 text: letters joined with their accents, and no "\r".
std::u32string characters_of(std::string_view text);

/// The one character for a letter and an accent if Unicode has it, and otherwise the letter.
char32_t composed(char32_t letter, char32_t accent);

}  // namespace retrofx::text
