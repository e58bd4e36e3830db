#include "text/terminal/line_wrapper.h"

#include <span>

#include <fmt/core.h>

namespace retrofx::text {
namespace {

/// SGR sequences count as part of a word, since colours may change inside one.
bool is_in_word(const Token& token) {
    return token.is_escape() ? token.bytes.ends_with('m') : token.width > 0 && !token.is_space();
}

int width_of_first_word(std::span<const Token> tokens) {
    int width = 0;
    for (const Token& token : tokens) {
        if (!is_in_word(token)) break;
        width += token.width;
    }
    return width;
}

}  // namespace

std::vector<Stroke> LineWrapper::write(std::string_view text) {
    const std::vector<Token> tokens = tokens_of(text);
    std::vector<Stroke> strokes;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        int columns_needed = tokens[i].width;
        if (wraps_words_ && (i == 0 || !is_in_word(tokens[i - 1]))) {
            const int word = width_of_first_word(std::span(tokens).subspan(i));
            if (word <= columns_ - indent_) columns_needed = std::max(columns_needed, word);
        }
        strokes.push_back(make_stroke(tokens[i], columns_needed));
    }
    return strokes;
}

void LineWrapper::undo(const Stroke& stroke) {
    emulator_.write(stroke.undo);
    column_ = emulator_.cursor().x;
}

Stroke LineWrapper::make_stroke(const Token& token, int columns_needed) {
    Stroke stroke{.character = std::string(token.is_escape() ? "" : token.bytes)};
    const bool is_line_break = token.bytes == "\n";
    const bool breaks = is_line_break || column_ + columns_needed > columns_;
    const int before = column_;
    if (breaks) {
        stroke.output = "\r\n" + std::string(indent_, ' ');
        emulator_.write(stroke.output);
        column_ = indent_;
    }
    stroke.undo = fmt::format("\x1b[{}G\x1b[K", column_ + 1);
    // A cursor cannot be placed past the end of a full line, so undo leaves it on the new line.
    if (breaks && before < columns_) stroke.undo += fmt::format("\x1b[A\x1b[{}G", before + 1);
    if (is_line_break || (breaks && wraps_words_ && token.is_space())) return stroke;

    stroke.output += token.bytes;
    const Offset cursor = emulator_.cursor();
    emulator_.write(token.bytes);
    column_ += token.width;
    if (token.width == 0 && emulator_.cursor() != cursor) column_ = emulator_.cursor().x;
    return stroke;
}

}  // namespace retrofx::text
