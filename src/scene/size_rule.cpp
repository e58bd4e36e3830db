#include "scene/size_rule.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "base/limits.h"
#include "base/strings.h"
#include "param/read_size.h"
#include "param/reader.h"
#include "scene/picture.h"

namespace retrofx::scene {
namespace {

/// "auto" enlarges nothing past this size.
constexpr Size kMaxAutoSize{1920, 1080};

/// Cells whose aspect ratio is this close to 1 are square, and differ only by rounding.
constexpr double kSquareTolerance = 0.02;

Size auto_size(Size natural, Size grid) {
    const Vec2 cell = ratio(natural, grid);
    const double widening = std::abs(cell.x / cell.y - 1) < kSquareTolerance ? 1 : cell.x / cell.y;
    const Vec2 room = ratio(larger(natural, kMaxAutoSize), grid);
    const double factor = std::max(std::floor(std::min(room.x / widening, room.y) + 1e-9), 1.0);
    return scaled(grid, {factor * widening, factor});
}

/// The width and height as written, or nothing if they have no percentage or expression.
std::optional<json::Array> relative_sides(const json::Value& size) {
    const auto is_formula = [](const json::Value& side) {
        return side.is_text() && !parse_number(side.text());
    };
    if (size.is_array() && size.items().size() == 2 &&
        std::ranges::any_of(size.items(), is_formula)) {
        return size.items();
    }
    if (!size.is_text() || size.text().find('%') == std::string::npos) return std::nullopt;
    json::Array sides;
    const std::string text = lower_case(size.text());
    for (const std::string_view side : split(text, 'x')) {
        sides.push_back(json::located(std::string(trim(side)), size.location));
    }
    if (sides.size() == 1) sides.insert(sides.begin(), json::Value(""));
    return sides.size() == 2 ? std::optional(sides) : std::nullopt;
}

/// A side in pixels, or empty text if it is left out.
std::string side_in_pixels(const json::Value& side, param::Unit unit, Size below) {
    if (side.is_text() && side.text().empty()) return "";
    const param::Spec spec =
        param::integer("", {.min = 1, .max = limits::kPictureSide}, "").in_pixels(unit).constant();
    param::Scope no_vars;
    const param::Setting setting = param::Reader().read(spec, "a side of size", side, no_vars);
    return std::to_string(setting.measured_in(below).integer());
}

}  // namespace

param::Spec SizeRule::spec() {
    return param::custom(
        "size", R"([width, height], "WxH", "Wx", "xH", "auto" or {"min_height": H})",
        R"({"anyOf": [{"type": "string"}, {"type": "array", "minItems": 2, "maxItems": 2},
                      {"type": "object", "properties": {"min_height": {}},
                       "required": ["min_height"], "additionalProperties": false}]})",
        "In pixels. An omitted side keeps the aspect ratio. `auto` is the largest whole "
        "multiple of the grid within 1920x1080, or within the source's size if that is larger. "
        "`min_height` enlarges a small source by a whole factor, and leaves a large one alone. The "
        "default is the source's size. A layer's sides may be percentages of the picture below.");
}

SizeRule::SizeRule(const json::Value& value) : location_(value.location) {
    if (value.is_object()) {
        const param::Table table{
            param::integer("min_height", {.min = 1, .max = limits::kPictureSide}, "")
                .constant()
                .required()};
        param::Scope no_vars;
        min_height_ =
            param::Reader().read_object(table, "size", value, no_vars)["min_height"].integer();
        return;
    }
    is_auto_ = value.is_text() && value.text() == "auto";
    if (is_auto_) return;
    const std::optional<Size> sides = param::read_size(value);
    if (!sides && relative_sides(value)) {
        value.location.fail(
            "only a layer's size takes percentages or expressions; write pixels, such as 1280x");
    }
    if (!sides) value.fail_expecting("size", spec().forms);
    sides_ = *sides;
}

SizeRule SizeRule::of(const param::Setting& setting) {
    return setting.has_value() ? SizeRule(setting.custom()) : SizeRule();
}

SizeRule SizeRule::of_layer(const param::Setting& setting, Size below) {
    const auto sides = setting.has_value() ? relative_sides(setting.custom()) : std::nullopt;
    if (!sides) return of(setting);
    return SizeRule(json::located(side_in_pixels(sides->front(), param::Unit::Columns, below) +
                                      'x' + side_in_pixels(sides->back(), param::Unit::Grid, below),
                                  setting.custom().location));
}

Size SizeRule::applied_to(Size natural, Size grid) const {
    if (is_auto_) return auto_size(natural, grid);
    if (sides_.area() > 0) return sides_;
    const Vec2 asked = ratio(sides_, natural);
    const double factor =
        sides_ != Size{}
            ? asked.x + asked.y
            : std::max(1.0, std::ceil(static_cast<double>(min_height_) / natural.height));
    const Size size = scaled(natural, {factor, factor});
    param::check_size(size.width, size.height, location_);
    return size;
}

Canvas SizeRule::canvas(Canvas inherited) const {
    if (sides_ != Size{}) {
        inherited.size = applied_to(inherited.size, inherited.size);
        inherited.world_scale = {1, 1};
        inherited.is_reshaped = false;
    }
    inherited.is_set |= sides_.area() > 0;
    return inherited;
}

}  // namespace retrofx::scene
