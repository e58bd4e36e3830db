#pragma once

#include <vector>

#include "effects/world/raster.h"
#include "geom/triangles.h"

namespace retrofx::effects {

/// How a shape is painted in one frame. Lengths are in world pixels.
struct Ink {
    Vec4 color{};
    double width = 0;     ///< The stroke width.
    double softness = 0;  ///< The fade width of round edges.
};

/// Paints shapes in the world, in order, on a transparent image.
class ShapePainter {
public:
    explicit ShapePainter(const geom::View& view)
        : view_(view), raster_(view.size), coverage_(view.size), colors_(view.size.width) {}

    /// The world area in which a stroke with this ink can affect the image.
    geom::Box reach_of(const Ink& ink) const;

    void fill(const geom::Outline& outline, const Ink& ink);
    /// Strokes an outline with round caps and joins.
    void stroke(const geom::Outline& outline, const Ink& ink);
    void disc(Vec2 centre, double radius, const Ink& ink);
    void ring(Vec2 centre, double radius, const Ink& ink);
    /// `texels` is the sprite's rectangle in the atlas.
    void sprite(const Image& atlas, const geom::Box& texels, const geom::Placement& placement,
                const Ink& ink);

    /// The result is premultiplied.
    Image take() && { return std::move(raster_).resolve(); }

private:
    /// The area within `radius` of a spine (a segment or circle), widened to at least one pixel.
    struct Pen {
        double radius = 0;
        double fade = 0;
        double thinness = 1;  ///< The requested radius divided by `radius`.
        double reach = 0;     ///< The extent from the spine, with a one-pixel margin.
    };

    /// A segment, or a circle.
    struct Spine {
        Vec2 centre;
        Vec2 along{1, 0};
        double half_length = 0;
        double radius = 0;
    };

    Pen pen_for(double radius, const Ink& ink) const;
    void circle(Vec2 centre, double spine_radius, const Pen& pen, Vec4 color);
    /// Draws the part of a spine's stroke that is in the convex `area`.
    void trace(geom::Polygon area, const Spine& spine, const Pen& pen, const Vec4& color);

    geom::View view_;
    Raster raster_;
    geom::Coverage coverage_;
    std::vector<Pixel> colors_;  ///< Those of the span being drawn.
};

}  // namespace retrofx::effects
