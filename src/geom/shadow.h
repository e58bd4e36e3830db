#pragma once

#include <span>
#include <vector>

#include "geom/triangles.h"

namespace retrofx::geom {

/// Whether a line from the viewer to any point of `picture` touches `box`.
bool can_shade(const Box& box, Vec2 viewer, const Box& picture);

/// Appends the shadow quad from the edge to infinity. An edge collinear with the viewer hides
/// nothing.
void append_shadow(const Edge& edge, Vec2 viewer, const View& view, Triangles& triangles);

/// Approximates the edges as a 1D shadow map would. Each of `texels` equal sectors around the
/// viewer gets the depth of the nearest edge along its centre line. Returns a flat wall for each
/// sector that hits an edge within `reach`, and the edges that connect those walls.
std::vector<Edge> through_shadow_map(std::span<const Edge> edges, Vec2 viewer, double reach,
                                     int texels);

}  // namespace retrofx::geom
