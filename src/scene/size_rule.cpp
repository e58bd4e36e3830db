#include "scene/size_rule.h"

#include <cmath>

#include "base/limits.h"
#include "param/read_size.h"
#include "param/reader.h"
#include "scene/picture.h"

namespace retrofx::scene {

param::Spec SizeRule::spec() {
    return param::custom(
        "size", R"([width, height], "WxH", "Wx", "xH" or {"min_height": H})",
        R"({"anyOf": [{"type": "string"}, {"type": "array", "minItems": 2, "maxItems": 2},
                      {"type": "object", "properties": {"min_height": {}},
                       "required": ["min_height"], "additionalProperties": false}]})",
        "In pixels. An omitted side keeps the aspect ratio. `min_height` enlarges a small source "
        "by a "
        "whole factor, and leaves a large one alone. The default is the source's size.");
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
    const std::optional<Size> sides = param::read_size(value);
    if (!sides) value.fail_expecting("size", spec().forms);
    sides_ = *sides;
}

SizeRule SizeRule::of(const param::Setting& setting) {
    return setting.has_value() ? SizeRule(setting.custom()) : SizeRule();
}

Size SizeRule::applied_to(Size natural) const {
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
    if (min_height_ == 0) inherited.size = applied_to(inherited.size);
    inherited.is_set |= sides_.area() > 0;
    return inherited;
}

}  // namespace retrofx::scene
