#include "param/read_size.h"

#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::param {
namespace {

std::optional<double> whole_side(std::optional<double> side) {
    return side && *side >= 1 && *side == std::floor(*side) ? side : std::nullopt;
}

std::optional<double> side_from(const json::Value& item) {
    if (item.is_text()) return whole_side(parse_number(item.text()));
    return item.is_number() ? whole_side(item.number()) : std::nullopt;
}

std::optional<double> side_from(std::string_view text) {
    return trim(text).empty() ? 0 : whole_side(parse_number(text));
}

}  // namespace

std::optional<Size> read_size(const json::Value& value) {
    std::vector<std::optional<double>> sides;
    if (value.is_array()) {
        for (const json::Value& item : value.items()) sides.push_back(side_from(item));
    } else if (value.is_text()) {
        const std::string text = lower_case(value.text());
        for (const std::string_view part : split(text, 'x')) sides.push_back(side_from(part));
    }
    if (sides.size() != 2 || !sides[0] || !sides[1] || *sides[0] + *sides[1] == 0) {
        return std::nullopt;
    }
    check_size(*sides[0], *sides[1], value.location);
    return Size{static_cast<int>(*sides[0]), static_cast<int>(*sides[1])};
}

void check_size(double width, double height, const json::Location& location) {
    if (std::max(width, height) > limits::kPictureSide || width * height > limits::kPictureArea) {
        const auto side = [](double pixels) { return pixels > 0 ? fmt::format("{}", pixels) : ""; };
        location.fail(fmt::format(
            "{}x{} is past the limit of {} pixels a side and {} million in all", side(width),
            side(height), limits::kPictureSide, limits::kPictureArea / 1'000'000));
    }
}

}  // namespace retrofx::param
