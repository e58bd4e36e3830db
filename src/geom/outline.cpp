#include "geom/outline.h"

#include <numbers>

namespace retrofx::geom {

Box Box::around(std::span<const Vec2> points) {
    Box box;
    for (const Vec2 point : points) box = box.joined({point, point});
    return box;
}

void Outline::append_edges(std::vector<Edge>& edges) const {
    if (is_closed && is_part) return;
    for (std::size_t i = 1; i < points.size(); ++i) edges.push_back({points[i - 1], points[i]});
    if (is_closed && points.size() > 2) edges.push_back({points.back(), points.front()});
}

bool Outline::contains(Vec2 point) const {
    bool is_inside = false;
    for (std::size_t i = 0; is_closed && i < points.size(); ++i) {
        const Vec2 a = points[i] - point;
        const Vec2 b = points[(i + 1) % points.size()] - point;
        if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) is_inside = !is_inside;
    }
    return is_inside;
}

Vec2 Placement::operator()(Vec2 point) const {
    return position + rotated(point * scale, degrees * std::numbers::pi / 180);
}

Outline Placement::operator()(Outline outline) const {
    for (Vec2& point : outline.points) point = (*this)(point);
    return outline;
}

}  // namespace retrofx::geom
