#include "hosts/value_spec.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace retrofx::hosts {
namespace {

/// Wide enough for any float that people type, and too wide to be shown as a range.
constexpr double kUnbounded = 1e30;

json::Value written(const Declared& declared, const Vec4& value) {
    if (declared.components > 1) {
        return json::Array(value.begin(), value.begin() + declared.components);
    }
    if (declared.scalar == Scalar::Bool) return value[0] != 0;
    return declared.scalar == Scalar::Int ? std::trunc(value[0]) : value[0];
}

param::Spec item_of(const Declared& declared, std::span<const Vec4> initials) {
    param::Spec spec{.min = declared.min.value_or(-kUnbounded),
                     .max = declared.max.value_or(kUnbounded)};
    if (spec.min > spec.max) std::swap(spec.min, spec.max);
    for (const Vec4& initial : initials) {
        const auto used = std::span(initial).first(declared.components);
        spec.min = std::min(spec.min, std::ranges::min(used));
        spec.max = std::max(spec.max, std::ranges::max(used));
    }

    if (declared.components > 2) {
        spec.kind = param::Kind::Color;
        spec.max = std::max(spec.max, 1.0);  // An omitted alpha is 1.
        if (!declared.is_color)
            spec.forms = declared.components == 3 ? "[x, y, z]" : "[x, y, z, w]";
    } else if (declared.components == 2) {
        spec.kind = param::Kind::Point;
    } else if (declared.scalar == Scalar::Bool) {
        spec.kind = param::Kind::Flag;
    } else if (declared.scalar == Scalar::Int) {
        spec.kind = param::Kind::Integer;
        spec.min = std::floor(spec.min);
        spec.max = std::ceil(spec.max);
    }
    return spec;
}

}  // namespace

param::Spec spec_of(const Declared& declared) {
    std::vector<Vec4> initials = declared.initial;
    initials.resize(std::max<std::size_t>(declared.count, 1));

    param::Spec spec = item_of(declared, initials);
    spec.initial = written(declared, initials.front());
    if (declared.count > 0) {
        spec = param::list("", spec, "");
        spec.max_items = declared.count;
        spec.initial = json::Array{};
        for (const Vec4& item : initials) spec.initial.items().push_back(written(declared, item));
    }
    spec.name = declared.name;
    spec.help = declared.help;
    return spec;
}

}  // namespace retrofx::hosts
