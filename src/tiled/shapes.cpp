#include "tiled/shapes.h"

#include <cmath>
#include <numbers>

#include "tiled/document.h"

namespace retrofx::tiled {
namespace {

using geom::Outline;
using json::Value;

constexpr double kRoundnessPx = 0.05;  // The maximum error of an ellipse's polygon.

Outline written_outline(const Value& object, const char* key, bool is_closed) {
    Outline outline{.is_closed = is_closed};
    for (const Value& point : objects_of(object, key)) {
        if (point.find("x") == nullptr || point.find("y") == nullptr) {
            point.location.fail(R"(a point needs "x" and "y")");
        }
        outline.points.push_back(point_of(point, "x", "y"));
    }
    return outline;
}

Outline ellipse(Vec2 size) {
    const double radius = std::max(std::abs(size.x), std::abs(size.y)) / 2;
    const double needed = std::numbers::pi * std::sqrt(radius / (2 * kRoundnessPx));
    const int corners = 4 * std::clamp(static_cast<int>(std::ceil(needed / 4)), 2, 128);
    Outline outline;
    for (int i = 0; i < corners; ++i) {
        const Vec2 unit = rotated({0.5, 0}, 2 * std::numbers::pi * i / corners);
        outline.points.push_back((unit + Vec2{0.5, 0.5}) * size);
    }
    return outline;
}

/// A circle with the diameter of the shorter side, with its halves moved apart along the longer.
Outline capsule(Vec2 size) {
    const double width = std::min(size.x, size.y);
    const std::vector<Vec2> circle = ellipse({width, width}).points;
    const Vec2 apart = size - Vec2{width, width};
    const std::size_t quarter = circle.size() / 4;
    Outline outline;
    std::size_t first = 0;
    for (const Vec2 side : {Vec2{1, 1}, Vec2{0, 1}, Vec2{0, 0}, Vec2{1, 0}}) {
        for (std::size_t i = first; i <= first + quarter; ++i) {
            outline.points.push_back(circle[i % circle.size()] + apart * side);
        }
        first += quarter;
    }
    return outline;
}

/// The outline relative to the object's origin.
Outline outline_of(const Value& object) {
    if (object.find("polygon") != nullptr) return written_outline(object, "polygon", true);
    if (object.find("polyline") != nullptr) return written_outline(object, "polyline", false);
    const Vec2 size = point_of(object, "width", "height");
    if (size == Vec2{} || flag_of(object, "point") || object.find("text") != nullptr ||
        object.find("gid") != nullptr) {
        return {};
    }
    if (flag_of(object, "ellipse")) return ellipse(size);
    if (flag_of(object, "capsule")) return capsule(size);
    return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

}  // namespace

geom::Placement placement_of(const Value& object) {
    return {point_of(object, "x", "y"), number_of(object, "rotation")};
}

Outline shape_of(const Value& object) {
    return flag_of(object, "visible", true) ? placement_of(object)(outline_of(object)) : Outline();
}

}  // namespace retrofx::tiled
