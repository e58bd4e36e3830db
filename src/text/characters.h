#pragma once

// Unicode character properties and text segmentation.

#include <string>
#include <string_view>
#include <vector>

namespace retrofx::text {

constexpr char32_t kSoftHyphen = 0xad;
constexpr char32_t kZeroWidthJoiner = 0x200d;
constexpr char32_t kTextSelector = 0xfe0e;
constexpr char32_t kEmojiSelector = 0xfe0f;

inline bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

/// A pair of regional indicators forms a flag emoji.
inline bool is_regional_indicator(char32_t code) {
    return code >= 0x1f1e6 && code <= 0x1f1ff;
}

inline bool is_skin_tone(char32_t code) {
    return code >= 0x1f3fb && code <= 0x1f3ff;
}

/// Default-ignorable: soft hyphens, zero-width spaces, joiners, direction marks and selectors.
bool is_ignorable(char32_t code);
bool is_pictograph(char32_t code);
/// A tab, or a space at which a line may break.
bool is_blank(char32_t code);
/// A letter of a joined script such as Arabic.
bool is_cursive(char32_t code);

/// Whether a line may break between two characters with no space between them, as in Chinese and
/// Japanese. Punctuation stays with its word.
bool breaks_between(char32_t before, char32_t after);

/// Whether a grapheme is shown as a colour emoji, and not as a symbol in the text's colour.
bool is_emoji(std::u32string_view grapheme);

/// Splits text into grapheme clusters (UAX #29).
std::vector<std::u32string_view> graphemes_of(std::u32string_view text);

/// Normalisation form C: letters are joined with their accents where Unicode has the pair.
std::u32string composed(std::u32string_view text);

/// The characters to draw for UTF-8 text: composed, and with "\n" for every kind of line end.
std::u32string characters_of(std::string_view text);

/// Formats a code point, as in "U+00E9".
std::string name_of(char32_t code_point);

}  // namespace retrofx::text
