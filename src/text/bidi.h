#pragma once

// The Unicode bidirectional algorithm (UAX #9), through FriBidi.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::text {

/// An embedding level. Odd ones run right to left.
using BidiLevel = signed char;

inline bool is_right_to_left(BidiLevel level) {
    return level % 2 != 0;
}

struct Bidi {
    std::vector<BidiLevel> levels;  ///< One for each character.
    bool is_right_to_left = false;  ///< The paragraph's base direction.
};

/// Resolves embedding levels. The paragraph's first letter sets its base direction.
Bidi resolve_bidi(std::u32string_view paragraph);

/// The indices of one line's characters, from left to right.
std::vector<std::size_t> visual_order(std::span<const BidiLevel> levels);

bool has_right_to_left(std::u32string_view text);

/// For text that is drawn a character at a time: mirrors brackets in right-to-left runs, and
/// replaces Arabic letters with their joined forms.
std::u32string presentation_forms(std::u32string_view line, std::span<const BidiLevel> levels);

}  // namespace retrofx::text
