#include "text/terminal/unicode.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "base/error.h"
#include "io/utf8.h"
#include "text/characters.h"

namespace retrofx::text {
namespace {

constexpr std::size_t kMaxCharactersInCell = 16;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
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

/// Whether it is a letter, a mark or a number. utf8proc's categories for these are contiguous.
bool is_in_words(char32_t code) {
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool is_kana_or_han(char32_t code) {
    return (code >= 0x3040 && code <= 0x9fff) || (code >= 0x20000 && code <= 0x3ffff);
}

/// The length of an ECMA-48 control sequence, string (such as a window title) or plain escape.
std::size_t escape_length(std::string_view text) {
    if (text.size() < 2) return text.size();
    if (text[1] == ']' || text[1] == 'P') {
        const std::size_t end = text.find_first_of("\a\x1b", 2);
        if (end == std::string_view::npos) return text.size();
        return std::min(text.size(), end + (text[end] == '\a' ? 1 : 2));
    }
    const bool is_sequence = text[1] == '[';
    const char min_final = is_sequence ? '@' : '0';
    std::size_t end = is_sequence ? 2 : 1;
    while (end < text.size() && text[end] >= ' ' && text[end] < min_final) ++end;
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
        const auto [code, length] = decode_first(rest);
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
        const DecodedCodePoint first = decode_first(text);
        std::u32string characters{first.code};
        std::size_t length = first.code == 0x1b ? escape_length(text) : first.length;
        while (!is_control(first.code) && length < text.size()) {
            const DecodedCodePoint next = decode_first(text.substr(length));
            if (!join_cell(characters, next.code)) break;
            length += next.length;
        }
        tokens.push_back({text.substr(0, length), width_in_cells(characters)});
        text.remove_prefix(length);
    }
    return tokens;
}

int width_in_cells(std::u32string_view characters) {
    const char32_t first = characters.front();
    if (first == kSoftHyphen) return 0;
    if (characters.size() > 1 && is_emoji(characters)) return 2;
    return utf8proc_charwidth(static_cast<utf8proc_int32_t>(first));
}

bool join_cell(std::u32string& characters, char32_t next) {
    if (next < 0xa0) return false;
    const char32_t first = characters.front();
    const bool continues_emoji =
        is_pictograph(first) &&
        (is_skin_tone(next) || (characters.back() == kZeroWidthJoiner && is_pictograph(next)));
    const bool completes_flag =
        characters.size() == 1 && is_regional_indicator(first) && is_regional_indicator(next);
    if (!continues_emoji && !completes_flag && width_in_cells({&next, 1}) > 0) return false;
    if (characters.size() < kMaxCharactersInCell) characters = composed(characters + next);
    return true;
}

}  // namespace retrofx::text
