#include "hosts/godot/resources/ramps.h"

#include <algorithm>
#include <array>

#include "base/color.h"
#include "base/oklab.h"

namespace retrofx::hosts::godot {
namespace {

/// Catmull-Rom, from `b` to `c`.
double cubic(double a, double b, double c, double d, double t) {
    return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

}  // namespace

Gradient::Gradient(const Section& section) {
    const std::vector<double> offsets = section.numbers("offsets", {0, 1});
    const std::vector<double> colors = section.numbers("colors", {0, 0, 0, 1, 1, 1, 1, 1});
    if (colors.size() != 4 * offsets.size()) {
        section.location.fail("this gradient must have one colour for each offset");
    }
    const double mode = section.number("interpolation_mode", 0);
    mode_ = mode == 1 ? Mode::Constant : mode == 2 ? Mode::Cubic : Mode::Linear;
    const double space = section.number("interpolation_color_space", 0);
    space_ = space == 1 ? Space::Light : space == 2 ? Space::Oklab : Space::Encoded;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        Stop stop{offsets[i]};
        std::copy_n(&colors[4 * i], 4, stop.color.begin());
        stops_.push_back(stop);
    }
    if (stops_.empty()) stops_.push_back({0, {0, 0, 0, 1}});
    std::ranges::stable_sort(stops_, {}, &Stop::offset);
}

Vec4 Gradient::to_space(Vec4 color) const {
    if (space_ == Space::Encoded) return color;
    std::array three{to_linear(color[0]), to_linear(color[1]), to_linear(color[2])};
    if (space_ == Space::Oklab) three = oklab_from_linear(three);
    return {three[0], three[1], three[2], color[3]};
}

Vec4 Gradient::from_space(Vec4 color) const {
    if (space_ == Space::Encoded) return color;
    std::array light{color[0], color[1], color[2]};
    if (space_ == Space::Oklab) light = linear_from_oklab(light);
    return {to_encoded(light[0]), to_encoded(light[1]), to_encoded(light[2]), color[3]};
}

Vec4 Gradient::at(double offset) const {
    const auto next = std::ranges::upper_bound(stops_, offset, {}, &Stop::offset);
    if (next == stops_.begin()) return next->color;
    const auto last = next - 1;
    if (next == stops_.end() || mode_ == Mode::Constant) return last->color;

    const auto before = last == stops_.begin() ? last : last - 1;
    const auto after = next + 1 == stops_.end() ? next : next + 1;
    const double share = (offset - last->offset) / (next->offset - last->offset);
    const Vec4 a = to_space(before->color);
    const Vec4 b = to_space(last->color);
    const Vec4 c = to_space(next->color);
    const Vec4 d = to_space(after->color);
    Vec4 color{};
    for (std::size_t i = 0; i < color.size(); ++i) {
        color[i] = mode_ == Mode::Cubic ? cubic(a[i], b[i], c[i], d[i], share)
                                        : std::lerp(b[i], c[i], share);
    }
    return from_space(color);
}

Curve::Curve(const Section& section) {
    constexpr std::size_t kNumbersInPoint = 6;  // The last two are editor-only tangent modes.
    const std::vector<double> data = section.numbers("_data");
    for (std::size_t i = 0; i + kNumbersInPoint <= data.size(); i += kNumbersInPoint) {
        points_.push_back({{data[i], data[i + 1]}, data[i + 2], data[i + 3]});
    }
    if (points_.empty()) points_.emplace_back();
    std::ranges::stable_sort(points_, {}, [](const Point& each) { return each.position.x; });
}

double Curve::at(double x) const {
    const auto next =
        std::ranges::upper_bound(points_, x, {}, [](const Point& each) { return each.position.x; });
    if (next == points_.begin()) return next->position.y;
    const auto last = next - 1;
    if (next == points_.end()) return last->position.y;

    const double width = next->position.x - last->position.x;
    const double t = (x - last->position.x) / width;
    const double s = 1 - t;
    const double leaving = last->position.y + last->right_slope * width / 3;
    const double arriving = next->position.y - next->left_slope * width / 3;
    return s * s * s * last->position.y + 3 * s * t * (s * leaving + t * arriving) +
           t * t * t * next->position.y;
}

}  // namespace retrofx::hosts::godot
