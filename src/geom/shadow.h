#pragma once

#include <span>
#include <vector>

#include "geom/triangles.h"

namespace retrofx::geom {

/// Whether a line from the viewer to any point of `picture` touches `box`.
bool can_shade(const Box& box, Vec2 viewer, const Box& picture);

/// The quad from the edge to infinity. An edge in line with the viewer hides nothing.
void append_shadow(const Edge& edge, Vec2 viewer, const View& view, Triangles& triangles);

/// The edges as a shadow map knows them: each of `texels` equal sectors round the viewer has one
/// depth, that of the nearest edge along its middle. The result is a flat wall for each sector
/// that meets an edge within `reach`, and the steps between those walls.
std::vector<Edge> through_shadow_map(std::span<const Edge> edges, Vec2 viewer, double reach,
                                     int texels);

}  // namespace retrofx::geom
