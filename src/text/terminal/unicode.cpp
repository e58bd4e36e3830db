#include "text/terminal/unicode.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "base/error.h"
#include "text/utf8.h"

namespace retrofx::text {
namespace {

struct Character {
    utf8proc_int32_t code = 0;
    std::size_t length = 1;
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

Character first_of(std::string_view text) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    return length > 0 ? Character{code, static_cast<std::size_t>(length)} : Character{0xfffd, 1};
}

std::string folded(std::string_view text) {
    if (text.empty()) return {};
    utf8proc_uint8_t* result = nullptr;
    const auto length =
        utf8proc_map(bytes_of(text), std::ssize(text), &result,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                    UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
    if (length < 0) throw InputError("this text is not UTF-8");
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

/// The letters, marks and numbers, which utf8proc lists together.
bool is_in_words(utf8proc_int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool is_kana_or_han(utf8proc_int32_t code) {
    return (code >= 0x3040 && code <= 0x9fff) || (code >= 0x20000 && code <= 0x3ffff);
}

/// By ECMA-48: a control sequence, a string such as a window's title, or a plain escape.
std::size_t escape_length(std::string_view text) {
    if (text.size() < 2) return text.size();
    if (text[1] == ']' || text[1] == 'P') {
        const std::size_t end = text.find_first_of("\a\x1b", 2);
        if (end == std::string_view::npos) return text.size();
        return std::min(text.size(), end + (text[end] == '\a' ? 1 : 2));
    }
    const bool is_sequence = text[1] == '[';
    const char least_final = is_sequence ? '@' : '0';
    std::size_t end = is_sequence ? 2 : 1;
    while (end < text.size() && text[end] >= ' ' && text[end] < least_final) ++end;
    return std::min(end + 1, text.size());
}

}  // namespace

std::vector<std::string> words_of(std::string_view text) {
    std::string plain;
    for (const Token& token : tokens_of(text)) {
        if (!token.is_escape()) plain += token.bytes;
    }
    plain = folded(plain);

    std::vector<std::string> words;
    bool is_open = false;
    for (std::string_view rest = plain; !rest.empty();) {
        const auto [code, length] = first_of(rest);
        if (is_in_words(code)) {
            if (!is_open || is_kana_or_han(code)) words.emplace_back();
            words.back() += rest.substr(0, length);
        }
        is_open = is_in_words(code) && !is_kana_or_han(code);
        rest.remove_prefix(length);
    }
    return words;
}

std::vector<Token> tokens_of(std::string_view text) {
    std::vector<Token> tokens;
    while (!text.empty()) {
        const Character first = first_of(text);
        const int width = utf8proc_charwidth(first.code);
        std::size_t length = first.code == 0x1b ? escape_length(text) : first.length;
        while (width > 0 && length < text.size()) {
            const Character next = first_of(text.substr(length));
            if (next.code < 0xa0 || utf8proc_charwidth(next.code) > 0) break;
            length += next.length;
        }
        tokens.push_back({text.substr(0, length), width});
        text.remove_prefix(length);
    }
    return tokens;
}

std::u32string characters_of(std::string_view text) {
    const std::u32string written = decode_utf8(text);
    std::vector<utf8proc_int32_t> codes(written.begin(), written.end());
    std::erase(codes, '\r');
    codes.resize(utf8proc_normalize_utf32(codes.data(), std::ssize(codes), UTF8PROC_COMPOSE));
    return {codes.begin(), codes.end()};
}

char32_t composed(char32_t letter, char32_t accent) {
    std::array pair{static_cast<utf8proc_int32_t>(letter), static_cast<utf8proc_int32_t>(accent)};
    utf8proc_normalize_utf32(pair.data(), 2, UTF8PROC_COMPOSE);
    return pair[0];
}

}  // namespace retrofx::text
