#include "geom/border.h"

#include <cmath>

namespace retrofx::geom {
namespace {

/// Rounding errors must not separate two edges that are on one line.
std::vector<Edge> lattice_edges(Outline polygon) {
    constexpr double kSteps = 256;
    for (Vec2& point : polygon.points)
        point = Vec2{std::round(point.x * kSteps), std::round(point.y * kSteps)} * (1 / kSteps);
    std::vector<Edge> edges;
    polygon.append_edges(edges);
    return edges;
}

Vec2 swapped(Vec2 point) {
    return {point.y, point.x};
}

/// Treats the lines as rows.
template <typename Lines>
std::vector<Edge> one_sided_spans(const Lines& lines, const Box& box) {
    std::vector<Edge> edges;
    for (auto line = lines.lower_bound(box.low.y); line != lines.lower_bound(box.high.y); ++line) {
        Offset counts;
        double start = 0;
        for (const auto& [position, change] : line->second) {
            const bool was_border = (counts.x > 0) != (counts.y > 0);
            counts = {counts.x + change.x, counts.y + change.y};
            if (((counts.x > 0) != (counts.y > 0)) == was_border) continue;
            const Edge edge{{std::max(start, box.low.x), line->first},
                            {std::min(position, box.high.x), line->first}};
            if (was_border && edge.a.x < edge.b.x) edges.push_back(edge);
            start = position;
        }
    }
    return edges;
}

}  // namespace

std::vector<Edge> Border::slanted_edges(const Outline& polygon) {
    std::vector<Edge> edges = lattice_edges(polygon);
    std::erase_if(edges,
                  [](const Edge& edge) { return edge.a.x == edge.b.x || edge.a.y == edge.b.y; });
    return edges;
}

void Border::add(const Outline& polygon) {
    const std::vector<Vec2>& points = polygon.points;
    double area = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        area += cross(points[i - 1] - points[0], points[i] - points[0]);

    // An edge's direction tells on which side its polygon is.
    const auto add_span = [&](Changes& line, double from, double to) {
        int Offset::*side = (from < to) == (area > 0) ? &Offset::x : &Offset::y;
        ++(line[std::min(from, to)].*side);
        --(line[std::max(from, to)].*side);
    };
    for (const auto& [a, b] : lattice_edges(polygon)) {
        if (a.y == b.y) add_span(rows_[a.y], a.x, b.x);
        if (a.x == b.x) add_span(columns_[a.x], a.y, b.y);
    }
}

std::vector<Edge> Border::edges_in(const Box& box) const {
    std::vector<Edge> edges = one_sided_spans(rows_, box);
    for (const auto& [a, b] : one_sided_spans(columns_, {swapped(box.low), swapped(box.high)}))
        edges.push_back({swapped(a), swapped(b)});
    return edges;
}

}  // namespace retrofx::geom
