#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "base/geometry.h"

namespace retrofx::geom {

/// An axis-aligned bounding box, empty by default.
struct Box {
    static constexpr double kEndless = std::numeric_limits<double>::infinity();

    Vec2 low{kEndless, kEndless};
    Vec2 high{-kEndless, -kEndless};

    static Box around(std::span<const Vec2> points);

    Box joined(const Box& other) const {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    /// Clockwise from the top left.
    std::vector<Vec2> corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
    Box grown(double margin) const {
        return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
    }
    /// Whether the boxes overlap or touch.
    bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
};

struct Edge {
    Vec2 a;
    Vec2 b;

    Box bounds() const { return Box{a, a}.joined({b, b}); }
};

/// A closed polygon, or an open polyline (a wall), which has no interior.
struct Outline {
    std::vector<Vec2> points;
    bool is_closed = true;
    /// It belongs to a merged area. A closed part only fills, and an open part is only its border.
    bool is_part = false;

    void append_edges(std::vector<Edge>& edges) const;

    /// A point-in-polygon test by the even-odd rule.
    bool contains(Vec2 point) const;
};

/// A transform that scales, then rotates, then translates.
struct Placement {
    Vec2 position;
    double degrees = 0;  ///< Clockwise.
    double scale = 1;

    Vec2 operator()(Vec2 point) const;
    Outline operator()(Outline outline) const;
};

/// The camera transform between world and image coordinates. Coordinates stay in doubles until the
/// camera position is subtracted, which keeps large worlds precise.
struct View {
    Vec2 centre;
    Vec2 scale{1, 1};  ///< Image pixels per world pixel.
    Size size;

    Vec2 to_picture(Vec2 world) const { return (world - centre) * scale + to_vec2(size) * 0.5; }
    Vec2 to_world(Vec2 pixel) const {
        return centre + (pixel - to_vec2(size) * 0.5) * Vec2{1 / scale.x, 1 / scale.y};
    }

    /// The visible area, in world coordinates.
    Box bounds() const { return {to_world({}), to_world(to_vec2(size))}; }
};

}  // namespace retrofx::geom
