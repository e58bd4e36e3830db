#include "geom/shadow.h"

#include <cmath>
#include <numbers>

namespace retrofx::geom {
namespace {

// The collinearity tolerance. It is well above the rounding error of the largest coordinates, so
// the shadow does not flicker from side to side as a viewer slides along a diagonal wall.
constexpr double kTouching = 1e-7;

/// Whether the edge is collinear with the viewer. `a` and `b` are relative to the viewer.
bool is_in_line(Vec2 a, Vec2 b) {
    return std::abs(cross(a, b - a)) <= kTouching * length(b - a);
}

}  // namespace

bool can_shade(const Box& box, Vec2 viewer, const Box& picture) {
    // Scaling the visible area towards the viewer by factors from 0 to 1 sweeps every line of
    // sight. Each side of the box limits the range of factors at which the two overlap.
    double min = 0;
    double max = 1;
    const auto require = [&](double slope, double limit) {  // factor * slope <= limit
        if (slope > 0) max = std::min(max, limit / slope);
        if (slope < 0) min = std::max(min, limit / slope);
        if (slope == 0 && limit < 0) max = -1;
    };
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        require(picture.low.*axis - viewer.*axis, box.high.*axis - viewer.*axis);
        require(viewer.*axis - picture.high.*axis, viewer.*axis - box.low.*axis);
    }
    return min <= max;
}

void append_shadow(const Edge& edge, Vec2 viewer, const View& view, Triangles& triangles) {
    const Vec2 to_a = edge.a - viewer;
    const Vec2 to_b = edge.b - viewer;
    // An edge that points at the viewer has a zero-width quad. It is still drawn, because it seals
    // the crack that rounding leaves between its neighbours' quads.
    const bool is_apart = dot(to_a, to_b) > 0 && std::min(length(to_a), length(to_b)) > 1e-3;
    if (is_in_line(to_a, to_b) && !is_apart) return;
    append_convex({{edge.a, 1}, {edge.b, 1}, {to_b, 0}, {to_a, 0}}, view, triangles);
}

std::vector<Edge> through_shadow_map(std::span<const Edge> edges, Vec2 viewer, double reach,
                                     int texels) {
    const double sector = 2 * std::numbers::pi / texels;
    const auto direction = [&](double texel) { return rotated({1, 0}, texel * sector); };

    std::vector<double> depths(texels, reach);
    for (const Edge& edge : edges) {
        Vec2 a = edge.a - viewer;
        Vec2 b = edge.b - viewer;
        if (is_in_line(a, b)) continue;
        if (cross(a, b) < 0) std::swap(a, b);
        const double from = std::atan2(a.y, a.x) / sector - 0.5;
        const double until = from + std::atan2(cross(a, b), dot(a, b)) / sector;
        for (auto texel = static_cast<int>(std::ceil(from - 1e-9)); texel <= until + 1e-9;
             ++texel) {
            double& depth = depths[(texel + texels) % texels];
            depth = std::min(depth, std::abs(cross(a, b) / cross(direction(texel + 0.5), b - a)));
        }
    }

    const auto corner = [&](int texel, int side) {
        return viewer + direction(side) * (depths[texel] / std::cos(sector / 2));
    };
    std::vector<Edge> walls;
    for (int texel = 0; texel < texels; ++texel) {
        const int next = (texel + 1) % texels;
        if (depths[texel] >= reach) continue;
        walls.push_back({corner(texel, texel), corner(texel, next)});
        if (depths[next] < reach) walls.push_back({corner(texel, next), corner(next, next)});
    }
    return walls;
}

}  // namespace retrofx::geom
