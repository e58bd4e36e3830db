#pragma once

#include <vector>

#include "geom/outline.h"

namespace retrofx::geom {

/// Corners in a picture's pixels, three to a triangle. None lies outside the picture, so floats
/// hold them exactly enough, however large the shape that they were cut from.
using Triangles = std::vector<Vec2>;

/// The point `at / w`. With a `w` of 0 it lies infinitely far in the direction `at`.
struct Homogeneous {
    Vec2 at;
    double w = 1;
};

using Polygon = std::vector<Homogeneous>;

/// The part on the side of the line through `point` that `normal` points to.
Polygon cut(const Polygon& polygon, Vec2 point, Vec2 normal);

/// `convex` is in the world.
void append_convex(Polygon convex, const View& view, Triangles& triangles);

/// Any polygon's inside, by the even-odd rule, with no overlaps. A wall has none.
void append_inside(const Outline& outline, const View& view, Triangles& triangles);

}  // namespace retrofx::geom
