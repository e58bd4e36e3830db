#include "scene/size_rule.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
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
        "default is the source's size.");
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
    if (!sides) value.fail_expecting("size", spec().forms);
    sides_ = *sides;
}

SizeRule SizeRule::of(const param::Setting& setting) {
    return setting.has_value() ? SizeRule(setting.custom()) : SizeRule();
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
    if (sides_ != Size{}) inherited.size = applied_to(inherited.size, inherited.size);
    inherited.is_set |= sides_.area() > 0;
    return inherited;
}

}  // namespace retrofx::scene
