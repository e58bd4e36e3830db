#pragma once

#include <functional>
#include <vector>

#include "geom/triangles.h"
#include "graph/graph.h"

namespace retrofx::effects {

/// How a shape is painted in one frame. Lengths are in world pixels.
struct Ink {
    Vec4 color{};
    double width = 0;     ///< Of a stroke.
    double softness = 0;  ///< How wide a round edge fades.
};

/// Turns shapes in the world into triangles for sources/shapes_mesh.glsl.
class ShapePainter {
public:
    explicit ShapePainter(const geom::View& view) : view_(view) {}

    /// The part of the world in which a stroke of this ink can touch the picture.
    geom::Box reach_of(const Ink& ink) const;

    void fill(const geom::Outline& outline, const Ink& ink);
    /// With round ends and corners.
    void stroke(const geom::Outline& outline, const Ink& ink);
    void disc(Vec2 centre, double radius, const Ink& ink);
    void ring(Vec2 centre, double radius, const Ink& ink);
    /// `texels` is its place in the atlas.
    void sprite(const geom::Box& texels, const geom::Placement& placement, const Ink& ink);

    std::vector<graph::Vertex> take() && { return std::move(vertices_); }

private:
    /// Takes a point of the world, and returns what the shader needs there.
    using Detail = std::function<Vec4(Vec2)>;

    /// What lies within `radius` of a spine, widened to a pixel if it is thinner.
    struct Pen {
        double radius = 0;
        double fade = 0;
        double thinness = 1;  ///< The true radius, as a share of `radius`.
        double reach = 0;     ///< From the spine, with a pixel to spare.
    };

    Pen pen_for(double radius, const Ink& ink) const;
    void circle(Vec2 centre, double spine_radius, const Pen& pen, Vec4 color);
    void add(const geom::Triangles& triangles, const Vec4& color, const Detail& detail);
    void add(geom::Polygon convex, const Vec4& color, const Detail& detail);

    geom::View view_;
    std::vector<graph::Vertex> vertices_;
};

}  // namespace retrofx::effects
