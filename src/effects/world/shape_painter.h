#pragma once

#include <functional>
#include <vector>

#include "geom/triangles.h"
#include "graph/graph.h"

namespace retrofx::effects {

/// How a shape is painted in one frame. Lengths are in world pixels.
struct Ink {
    Vec4 color{};
    double width = 0;     ///< The stroke width.
    double softness = 0;  ///< The fade width of round edges.
};

/// Turns shapes in the world into triangles for sources/shapes_mesh.glsl.
class ShapePainter {
public:
    explicit ShapePainter(const geom::View& view) : view_(view) {}

    /// The world area in which a stroke with this ink can affect the image.
    geom::Box reach_of(const Ink& ink) const;

    void fill(const geom::Outline& outline, const Ink& ink);
    /// Strokes an outline with round caps and joins.
    void stroke(const geom::Outline& outline, const Ink& ink);
    void disc(Vec2 centre, double radius, const Ink& ink);
    void ring(Vec2 centre, double radius, const Ink& ink);
    /// `texels` is the sprite's rectangle in the atlas.
    void sprite(const geom::Box& texels, const geom::Placement& placement, const Ink& ink);

    std::vector<graph::Vertex> take() && { return std::move(vertices_); }

private:
    /// Maps a world point to the shader's `detail` attribute.
    using Detail = std::function<Vec4(Vec2)>;

    /// The area within `radius` of a spine (a segment or circle), widened to at least one pixel.
    struct Pen {
        double radius = 0;
        double fade = 0;
        double thinness = 1;  ///< The requested radius divided by `radius`.
        double reach = 0;     ///< The extent from the spine, with a one-pixel margin.
    };

    Pen pen_for(double radius, const Ink& ink) const;
    void circle(Vec2 centre, double spine_radius, const Pen& pen, Vec4 color);
    void add(const geom::Triangles& triangles, const Vec4& color, const Detail& detail);
    void add(geom::Polygon convex, const Vec4& color, const Detail& detail);

    geom::View view_;
    std::vector<graph::Vertex> vertices_;
};

}  // namespace retrofx::effects
