#include "json/write.h"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/strings.h"

namespace retrofx::json {
namespace {

constexpr std::size_t kLongestInlineValue = 72;

/// Invalid UTF-8 is replaced, since a file name that contains it must not make a report fail.
std::string escaped(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// The items or members of a container, each written by `write`.
template <typename Write>
std::vector<std::string> entries(const Value& value, Write write) {
    std::vector<std::string> parts;
    if (value.is_array()) {
        for (const Value& item : value.items()) parts.push_back(write(item));
    } else {
        for (const Member& member : value.members()) {
            parts.push_back(escaped(member.key) + ": " + write(member.value));
        }
    }
    return parts;
}

std::string indented(const Value& value, const std::string& margin) {
    std::string line = to_line(value);
    if (line.size() <= kLongestInlineValue || value.is_text()) return line;
    const std::string inner = margin + "  ";
    const auto parts = entries(value, [&](const Value& each) { return indented(each, inner); });
    return fmt::format("{}\n{}{}\n{}{}", line.front(), inner, join(parts, ",\n" + inner), margin,
                       line.back());
}

}  // namespace

std::string to_line(const Value& value) {
    if (value.is_null() || (value.is_number() && !std::isfinite(value.number()))) return "null";
    if (value.is_flag()) return value.flag() ? "true" : "false";
    if (value.is_number()) return fmt::format("{}", value.number());
    if (value.is_text()) return escaped(value.text());
    const std::string inside = join(entries(value, to_line), ", ");
    return value.is_array() ? '[' + inside + ']' : '{' + inside + '}';
}

std::string to_document(const Value& value) {
    return indented(value, "") + '\n';
}

}  // namespace retrofx::json
