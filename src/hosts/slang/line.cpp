#include "hosts/slang/line.h"

#include <charconv>
#include <cmath>
#include <string>

#include "base/strings.h"

namespace retrofx::hosts::slang {

std::string_view Line::take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
}

bool Line::skip(std::string_view start) {
    if (!trim(rest_).starts_with(start)) return false;
    rest_ = trim(rest_).substr(start.size());
    return true;
}

std::string_view Line::word(std::string_view stops) {
    rest_ = trim(rest_);
    return take(rest_.find_first_of(std::string(" \t\"").append(stops)));
}

std::optional<std::string_view> Line::quoted() {
    if (!skip("\"")) return std::nullopt;
    const std::string_view text = take(rest_.find('"'));
    take(1);
    return text;
}

std::optional<double> Line::number() {
    skip("+");
    const std::string_view text = word();
    double value = 0;
    const bool is_read = std::from_chars(text.begin(), text.end(), value).ec == std::errc{};
    return is_read && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace retrofx::hosts::slang
