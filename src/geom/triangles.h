#pragma once

#include <vector>

#include "geom/outline.h"

namespace retrofx::geom {

/// Vertices in image pixels, three per triangle. They are clipped to the image, so floats are
/// precise enough however large the original shape is.
using Triangles = std::vector<Vec2>;

/// The point `at / w`. With a `w` of 0 it is at infinity in the direction `at`.
struct Homogeneous {
    Vec2 at;
    double w = 1;
};

using Polygon = std::vector<Homogeneous>;

/// Clips a polygon to the half-plane through `point` that `normal` points into.
Polygon cut(const Polygon& polygon, Vec2 point, Vec2 normal);

/// Triangulates a convex polygon given in world coordinates.
void append_convex(Polygon convex, const View& view, Triangles& triangles);

/// Triangulates any polygon by the even-odd rule, with no overlaps. An open outline adds nothing.
void append_inside(const Outline& outline, const View& view, Triangles& triangles);

}  // namespace retrofx::geom
