#include "text/characters.h"

#include <algorithm>
#include <cstdint>

#include <fmt/core.h>
#include <utf8proc.h>

#include "io/utf8.h"

namespace retrofx::text {
namespace {

const utf8proc_property_t& properties_of(char32_t code) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
}

bool is_wide(char32_t code) {
    return properties_of(code).charwidth == 2;
}

/// Hangul is excluded: it is wide like Chinese, but has spaces between words.
bool is_ideographic(char32_t code) {
    const bool is_hangul = code >= 0xac00 && code <= 0xd7a3;
    return is_wide(code) && !is_hangul;
}

bool is_opening(char32_t code) {
    const int category = properties_of(code).category;
    return category == UTF8PROC_CATEGORY_PS || category == UTF8PROC_CATEGORY_PI;
}

bool is_no_break_space(char32_t code) {
    return code == 0xa0 || code == 0x2007 || code == 0x202f;
}

}  // namespace

bool is_ignorable(char32_t code) {
    return code == kSoftHyphen || properties_of(code).ignorable != 0;
}

bool is_pictograph(char32_t code) {
    return properties_of(code).boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

bool is_blank(char32_t code) {
    return code == '\t' ||
           (properties_of(code).category == UTF8PROC_CATEGORY_ZS && !is_no_break_space(code));
}

bool is_cursive(char32_t code) {
    return properties_of(code).bidi_class == UTF8PROC_BIDI_CLASS_AL;
}

bool breaks_between(char32_t before, char32_t after) {
    if (!is_ideographic(before) && !is_ideographic(after)) return false;
    if (is_opening(before) || is_no_break_space(before) || is_no_break_space(after)) return false;
    const int category = properties_of(after).category;
    const bool is_punctuation =
        category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
    return is_opening(after) || (!is_punctuation && category != UTF8PROC_CATEGORY_LM);
}

bool is_emoji(std::u32string_view grapheme) {
    const auto has = [&](char32_t code) { return grapheme.find(code) != std::u32string::npos; };
    if (has(kTextSelector)) return false;
    constexpr char32_t kKeycap = 0x20e3;
    const char32_t first = grapheme.front();
    if (has(kEmojiSelector) || has(kKeycap) || is_regional_indicator(first)) return true;
    // The pictographs that Unicode makes wide are exactly those that default to emoji.
    return std::ranges::any_of(grapheme, is_skin_tone) ||
           (is_pictograph(first) && (is_wide(first) || has(kZeroWidthJoiner)));
}

std::vector<std::u32string_view> graphemes_of(std::u32string_view text) {
    std::vector<std::u32string_view> graphemes;
    utf8proc_int32_t state = 0;
    for (std::size_t start = 0, end = 1; end <= text.size(); ++end) {
        if (end < text.size() &&
            !utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(text[end - 1]),
                                              static_cast<utf8proc_int32_t>(text[end]), &state)) {
            continue;
        }
        graphemes.push_back(text.substr(start, end - start));
        start = end;
    }
    return graphemes;
}

std::u32string composed(std::u32string_view text) {
    std::vector<utf8proc_int32_t> codes(text.begin(), text.end());
    // UTF8PROC_STABLE respects Unicode's composition exclusions, whose glyphs fonts tend to lack.
    codes.resize(utf8proc_normalize_utf32(
        codes.data(), std::ssize(codes),
        static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE)));
    return {codes.begin(), codes.end()};
}

std::u32string characters_of(std::string_view text) {
    std::u32string codes = decode_utf8(text);
    std::erase(codes, U'\r');
    const auto is_line_end = [](char32_t code) {
        return code == 0x85 || code == 0x2028 || code == 0x2029;
    };
    std::ranges::replace_if(codes, is_line_end, U'\n');
    return composed(codes);
}

std::string name_of(char32_t code_point) {
    return fmt::format("U+{:04X}", std::uint32_t{code_point});
}

}  // namespace retrofx::text
