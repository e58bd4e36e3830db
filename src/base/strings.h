#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx {

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// With every control character but the line break spelt out, so that no terminal obeys it.
std::string printable(std::string_view text);

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The finite number that all of `text` spells, blanks aside, whatever the locale.
std::optional<double> parse_number(std::string_view text);

inline bool is_utf8_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

}  // namespace retrofx
