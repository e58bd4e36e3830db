#include "geom/triangles.h"

#include <cmath>
#include <numeric>

namespace retrofx::geom {
namespace {

constexpr double kThinnestBandPx = 1.0 / 8;  // Bounds the work on self-intersecting polygons.

/// Transforms a polygon from world to image coordinates, and clips it to the image.
std::vector<Vec2> shown_part(Polygon polygon, const View& view) {
    const Vec2 size = to_vec2(view.size);
    for (Homogeneous& point : polygon) {
        point.at = point.w == 0 ? point.at * view.scale : view.to_picture(point.at * (1 / point.w));
        point.w = point.w == 0 ? 0 : 1;
    }
    polygon = cut(cut(polygon, {}, {1, 0}), size, {-1, 0});
    polygon = cut(cut(polygon, {}, {0, 1}), size, {0, -1});

    std::vector<Vec2> points;
    for (const Homogeneous& point : polygon) {
        if (point.w > 0) points.push_back({point.at.x / point.w, point.at.y / point.w});
    }
    return points;
}

double x_at(const Edge& edge, double y) {
    return std::lerp(edge.a.x, edge.b.x, (y - edge.a.y) / (edge.b.y - edge.a.y));
}

/// Triangulates the band from `top` to `bottom`, which every edge must span. The band is halved
/// recursively where edges cross.
void append_band(std::vector<Edge>& edges, double top, double bottom, Triangles& triangles) {
    const double middle = std::midpoint(top, bottom);
    std::ranges::sort(edges, {}, [&](const Edge& edge) { return x_at(edge, middle); });
    const auto crosses = [&](const Edge& left, const Edge& right) {
        return std::max(x_at(left, top) - x_at(right, top),
                        x_at(left, bottom) - x_at(right, bottom)) > 1e-3;
    };
    if (bottom - top > kThinnestBandPx &&
        std::ranges::adjacent_find(edges, crosses) != edges.end()) {
        append_band(edges, top, middle, triangles);
        append_band(edges, middle, bottom, triangles);
        return;
    }
    for (std::size_t i = 0; i + 1 < edges.size(); i += 2) {
        const Vec2 top_left{x_at(edges[i], top), top};
        const Vec2 bottom_right{x_at(edges[i + 1], bottom), bottom};
        triangles.insert(triangles.end(), {top_left,
                                           {x_at(edges[i + 1], top), top},
                                           bottom_right,
                                           top_left,
                                           bottom_right,
                                           {x_at(edges[i], bottom), bottom}});
    }
}

}  // namespace

Polygon cut(const Polygon& polygon, Vec2 point, Vec2 normal) {
    const auto depth = [&](const Homogeneous& each) {
        return dot(each.at - point * each.w, normal);
    };
    // Always interpolate from the inside point, so that polygons which share an edge clip it at
    // exactly the same point.
    const auto crossing = [&](const Homogeneous& inside, const Homogeneous& outside) {
        const double span = depth(inside) - depth(outside);
        const double near = -depth(outside) / span;
        const double far = depth(inside) / span;
        return Homogeneous{inside.at * near + outside.at * far, inside.w * near + outside.w * far};
    };

    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Homogeneous& from = polygon[i];
        const Homogeneous& to = polygon[i + 1 < polygon.size() ? i + 1 : 0];
        if (depth(from) >= 0) {
            kept.push_back(from);
            if (depth(to) < 0) kept.push_back(crossing(from, to));
        } else if (depth(to) >= 0) {
            kept.push_back(crossing(to, from));
        }
    }
    return kept;
}

void append_convex(Polygon convex, const View& view, Triangles& triangles) {
    const std::vector<Vec2> points = shown_part(std::move(convex), view);
    for (std::size_t i = 2; i < points.size(); ++i) {
        triangles.insert(triangles.end(), {points[0], points[i - 1], points[i]});
    }
}

void append_inside(const Outline& outline, const View& view, Triangles& triangles) {
    if (!outline.is_closed) return;
    Polygon polygon;
    for (const Vec2 point : outline.points) polygon.push_back({point});
    Outline shown{shown_part(std::move(polygon), view)};

    // Snapping y to 1/16 pixel limits the number of bands, however many points there are.
    std::vector<double> levels;
    for (Vec2& point : shown.points) {
        point.y = std::round(point.y * 16) / 16;
        levels.push_back(point.y);
    }
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    std::vector<Edge> waiting;
    shown.append_edges(waiting);
    for (Edge& edge : waiting) {
        if (edge.a.y > edge.b.y) std::swap(edge.a, edge.b);
    }
    std::ranges::sort(waiting, std::greater(), [](const Edge& edge) { return edge.a.y; });

    std::vector<Edge> spanning;
    for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
        for (; !waiting.empty() && waiting.back().a.y <= levels[i]; waiting.pop_back()) {
            spanning.push_back(waiting.back());
        }
        std::erase_if(spanning, [&](const Edge& edge) { return edge.b.y <= levels[i]; });
        append_band(spanning, levels[i], levels[i + 1], triangles);
    }
}

}  // namespace retrofx::geom
