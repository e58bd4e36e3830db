#include "effects/world/shape_painter.h"

#include <optional>

namespace retrofx::effects {
namespace {

using geom::Edge;
using geom::Polygon;

Vec2 direction_of(const Edge& edge) {
    const Vec2 span = edge.b - edge.a;
    return span == Vec2{} ? Vec2{1, 0} : span * (1 / length(span));
}

/// `along` is a unit vector.
Polygon rectangle(Vec2 centre, Vec2 along, Vec2 half_size) {
    const Vec2 x = along * half_size.x;
    const Vec2 y = Vec2{-along.y, along.x} * half_size.y;
    return {{centre - x - y}, {centre + x - y}, {centre + x + y}, {centre - x + y}};
}

/// The normal of the mitre between two strokes, which keeps a translucent line from darkening at
/// corners. Returns nothing if either stroke is too short for the mitre, and they then overlap.
std::optional<Vec2> mitre_of(const Edge& first, const Edge& second, double reach) {
    const Vec2 in = direction_of(first);
    const Vec2 out = direction_of(second);
    const double shorter = std::min(length(first.b - first.a), length(second.b - second.a));
    const bool fits = reach * std::abs(cross(in, out)) < shorter * (1 + dot(in, out) - 1e-6);
    return fits && first.b == second.a ? std::optional(in + out) : std::nullopt;
}

Vec4 faded(Vec4 color, double share) {
    color[3] *= share;
    return color;
}

std::array<float, 4> to_floats(const Vec4& numbers) {
    std::array<float, 4> floats{};
    std::ranges::transform(numbers, floats.begin(), [](double x) { return static_cast<float>(x); });
    return floats;
}

}  // namespace

ShapePainter::Pen ShapePainter::pen_for(double radius, const Ink& ink) const {
    const double pixel = 1 / std::min(view_.scale.x, view_.scale.y);
    const double fade = std::max(pixel, ink.softness);
    const double drawn = std::max(radius, fade / 2);
    return {drawn, fade, radius / drawn, drawn + fade / 2 + pixel};
}

geom::Box ShapePainter::reach_of(const Ink& ink) const {
    return view_.bounds().grown(pen_for(ink.width / 2, ink).reach);
}

void ShapePainter::fill(const geom::Outline& outline, const Ink& ink) {
    if (ink.color[3] == 0 || !geom::Box::around(outline.points).meets(view_.bounds())) return;
    geom::Triangles triangles;
    geom::append_inside(outline, view_, triangles);
    add(triangles, ink.color, [](Vec2) { return Vec4{0, 0, 0, 1}; });
}

void ShapePainter::stroke(const geom::Outline& outline, const Ink& ink) {
    if (ink.color[3] == 0 || ink.width == 0) return;
    const Pen pen = pen_for(ink.width / 2, ink);
    const geom::Box shown = reach_of(ink);
    std::vector<Edge> edges;
    outline.append_edges(edges);

    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        if (!edge.bounds().meets(shown)) continue;
        const Vec2 middle = (edge.a + edge.b) * 0.5;
        const Vec2 along = direction_of(edge);
        const double half = length(edge.b - edge.a) / 2;

        Polygon area = rectangle(middle, along, {half + pen.reach, pen.reach});
        if (const auto normal =
                mitre_of(edges[(i + edges.size() - 1) % edges.size()], edge, pen.reach)) {
            area = cut(area, edge.a, *normal);
        }
        if (const auto normal = mitre_of(edge, edges[(i + 1) % edges.size()], pen.reach)) {
            area = cut(area, edge.b, *normal * -1);
        }
        add(std::move(area), faded(ink.color, pen.thinness), [&](Vec2 point) {
            const Vec2 arm = (point - middle) * (1 / pen.fade);
            return Vec4{dot(along, arm), cross(along, arm), half / pen.fade, pen.radius / pen.fade};
        });
    }
}

void ShapePainter::disc(Vec2 centre, double radius, const Ink& ink) {
    const Pen pen = pen_for(radius, ink);
    circle(centre, 0, pen, faded(ink.color, pen.thinness * pen.thinness));
}

void ShapePainter::ring(Vec2 centre, double radius, const Ink& ink) {
    const Pen pen = pen_for(ink.width / 2, ink);
    circle(centre, radius, pen, faded(ink.color, pen.thinness));
}

void ShapePainter::circle(Vec2 centre, double spine_radius, const Pen& pen, Vec4 color) {
    if (color[3] == 0) return;
    const double reach = spine_radius + pen.reach;
    add(rectangle(centre, {1, 0}, {reach, reach}), color, [&](Vec2 point) {
        const Vec2 arm = (point - centre) * (1 / pen.fade);
        return Vec4{arm.x, arm.y, -spine_radius / pen.fade, pen.radius / pen.fade};
    });
}

void ShapePainter::sprite(const geom::Box& texels, const geom::Placement& placement,
                          const Ink& ink) {
    if (placement.scale == 0) return;
    // The quad includes half of the transparent border texel, which antialiases its edge.
    const Vec2 half = (texels.high - texels.low + Vec2{1, 1}) * 0.5;
    const Vec2 along = geom::Placement{.degrees = placement.degrees}(Vec2{1, 0});
    add(rectangle(placement.position, along, half * placement.scale), ink.color, [&](Vec2 point) {
        const Vec2 arm = (point - placement.position) * (1 / placement.scale);
        const Vec2 texel =
            (texels.low + texels.high) * 0.5 + Vec2{dot(along, arm), cross(along, arm)};
        return Vec4{texel.x, texel.y, 0, -1};
    });
}

void ShapePainter::add(Polygon convex, const Vec4& color, const Detail& detail) {
    geom::Triangles triangles;
    geom::append_convex(std::move(convex), view_, triangles);
    add(triangles, color, detail);
}

void ShapePainter::add(const geom::Triangles& triangles, const Vec4& color, const Detail& detail) {
    for (const Vec2 corner : triangles) {
        vertices_.push_back({{static_cast<float>(corner.x), static_cast<float>(corner.y)},
                             to_floats(color),
                             to_floats(detail(view_.to_world(corner)))});
    }
}

}  // namespace retrofx::effects
