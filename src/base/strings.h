#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx {

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// Escapes every control character except newline, so that the text is safe to print to a terminal.
std::string printable(std::string_view text);

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Parses all of `text` as a finite number, ignoring surrounding whitespace and the locale.
std::optional<double> parse_number(std::string_view text);

/// Parses a number that is followed by a percent sign: "25%" gives 25.
std::optional<double> parse_percent(std::string_view text);

inline bool is_utf8_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

}  // namespace retrofx
