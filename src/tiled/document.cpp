#include "tiled/document.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/color.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "io/utf8.h"
#include "json/parse.h"
#include "tiled/xml.h"

namespace retrofx::tiled {
namespace {

using json::Value;

constexpr double kFarthest = 1e7;

/// Rewrites each list of cells as a string, on the same lines. As values, a large map's cells would
/// take hundreds of megabytes.
std::string with_cells_quoted(std::string text) {
    constexpr std::string_view kKey = R"("data")";
    for (std::size_t at = 0; (at = text.find(kKey, at)) != std::string::npos;) {
        at = text.find_first_not_of(": \t\r\n", at + kKey.size());
        if (at == std::string::npos || text[at] != '[') continue;
        const auto first = text.begin() + static_cast<std::ptrdiff_t>(at);
        const auto last = std::find_if_not(first + 1, text.end(), [](char each) {
            return (each >= '0' && each <= '9') || each == '.' || each == ',' || each <= ' ';
        });
        if (last == text.end() || *last != ']') continue;
        const auto blanks =
            std::stable_partition(first, last + 1, [](char each) { return each > ' '; });
        *first = *(blanks - 1) = '"';
    }
    return text;
}

}  // namespace

Value read_document(const std::filesystem::path& path) {
    const std::string bytes = InputFile(path).read_all(limits::kJsonBytes);
    const json::Origin origin{path.string(), path.parent_path()};
    const std::optional<std::string_view> text = text_contents(bytes);
    if (!text) throw InputError(fmt::format("{}: {}", origin.name, kUtf16Advice));
    Value document = trim(*text).starts_with('<')
                         ? parse_xml(*text, origin)
                         : json::parse(with_cells_quoted(std::string(*text)), origin);
    if (!document.is_object()) document.fail_expecting("a file from Tiled", "an object");
    return document;
}

double number_of(const Value& object, const char* key, double fallback) {
    const Value* value = object.find(key);
    if (value == nullptr) return fallback;
    if (!value->is_number() || std::abs(value->number()) > kFarthest) {
        value->fail_expecting(quote(key), fmt::format("a number from -{0} to {0}", kFarthest));
    }
    return value->number();
}

int integer_of(const Value& object, const char* key, int min) {
    const double number = number_of(object, key);
    if (number >= min && number == std::floor(number)) return static_cast<int>(number);
    const Value* value = object.find(key);
    if (value == nullptr) object.location.fail(quote(key) + " is missing here");
    value->fail_expecting(quote(key), fmt::format("a whole number of at least {}", min));
}

Vec2 point_of(const Value& object, const char* x, const char* y, double fallback) {
    return {number_of(object, x, fallback), number_of(object, y, fallback)};
}

bool flag_of(const Value& object, const char* key, bool fallback) {
    const Value* value = object.find(key);
    if (value != nullptr && !value->is_flag()) value->fail_expecting(quote(key), "true or false");
    return value != nullptr ? value->flag() : fallback;
}

std::string text_of(const Value& object, const char* key) {
    const Value* value = object.find(key);
    if (value != nullptr && !value->is_text()) value->fail_expecting(quote(key), "text");
    return value != nullptr ? value->text() : "";
}

std::optional<Vec4> color_of(const Value& object, const char* key) {
    std::string digits = text_of(object, key);
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.empty()) return std::nullopt;
    if (digits.size() == 8) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
    const std::optional<Vec4> color = parse_color('#' + digits);
    if (!color) object.find(key)->fail_expecting(quote(key), "a colour such as #ff8800");
    return color;
}

std::filesystem::path path_of(const Value& object, const char* key) {
    std::string name = text_of(object, key);
    if (name.empty()) return {};
    std::ranges::replace(name, '\\', '/');
    return object.find(key)->location.origin->folder / name;
}

const json::Array& objects_of(const Value& owner, const char* key) {
    static const json::Array none;
    const Value* list = owner.find(key);
    if (list == nullptr) return none;
    if (!list->is_array()) list->fail_expecting(quote(key), "a list");
    for (const Value& item : list->items()) {
        if (!item.is_object()) item.fail_expecting("each of " + quote(key), "an object");
    }
    return list->items();
}

}  // namespace retrofx::tiled
