#pragma once

#include <algorithm>
#include <span>

#include "base/image.h"

namespace retrofx::effects::panel {

/// A rectangle in the panel's pixels.
struct Box {
    Vec2 corner;
    Vec2 size;

    Vec2 end() const { return corner + size; }
    /// `share` runs from (0, 0) at the top left to (1, 1).
    Vec2 at(Vec2 share) const { return corner + size * share; }
    Vec2 centre() const { return at({0.5, 0.5}); }
    double shorter_side() const { return std::min(size.x, size.y); }
    double area() const { return size.x * size.y; }

    /// Shrinks each side by `margin`, down to zero size. A negative margin grows the box.
    Box inset(Vec2 margin) const;
    Box inset(double margin) const { return inset({margin, margin}); }
    /// Rounds the edges to pixel boundaries.
    Box snapped() const;
    /// One cell of this box divided into a grid of `count` cells.
    Box cell(Offset index, Size count) const;
};

/// The monitor layers, in RGB channel order.
enum class Channel { Crawl, Pulse, Still };

/// A gradient in one channel, with its values at the start and the end of a shape.
struct Ink {
    Channel channel = Channel::Still;
    double first = 1;
    double last = 1;

    /// The sub-range of this gradient between two fractions.
    Ink part(double from, double to) const {
        return {channel, std::lerp(first, last, from), std::lerp(first, last, to)};
    }
    Ink at(double share) const { return part(share, share); }
};

inline Ink still(double brightness) {
    return {Channel::Still, brightness, brightness};
}

inline Ink erasing(Channel channel) {
    return {channel, -1, -1};
}

/// A shape's value at one pixel.
struct Dab {
    double coverage = 0;
    double share = 0;  ///< The position in the ink's gradient, from 0 to 1.
};

/// Draws a channel-packed image. Red and green hold timing, so they are never antialiased.
class Painter {
public:
    /// `unit` is the width of a line, in pixels.
    Painter(Image& image, int unit, Box clip) : image_(image), unit_(unit), clip_(clip) {}

    double unit() const { return unit_; }

    /// `shape` takes a pixel's centre, and returns a Dab.
    template <typename Shape>
    void shade(Box bounds, Ink ink, Shape shape) const {
        const auto [first, end] = pixels_in(bounds);
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) plot({x, y}, ink, shape(Vec2{x + 0.5, y + 0.5}));
        }
    }

    /// Fills a box with the ink's first value.
    void fill(Box box, Ink ink) const;
    /// The gradient runs from the first point to the last.
    void stroke(std::span<const Vec2> points, Ink ink) const;
    void line(Vec2 from, Vec2 to, Ink ink) const { stroke(std::array{from, to}, ink); }
    /// Strokes the inside edge of a rounded box. The gradient runs clockwise from the top.
    void outline(Box box, double radius, Ink ink) const;
    void ring(Vec2 centre, double radius, Ink ink) const;

    /// Snaps a point so that a horizontal or vertical line through it covers full pixels.
    Vec2 crisp(Vec2 point) const;

    Painter clipped(Box box) const;

private:
    std::pair<Offset, Offset> pixels_in(Box box) const;
    void plot(Offset pixel, Ink ink, Dab dab) const;

    Image& image_;
    int unit_;
    Box clip_;
};

/// A direction's angle in turns, clockwise from 0 at the top.
double turns_of(Vec2 direction);
Vec2 direction_at(double turns);

/// A pixel's coverage, from its signed distance outside a shape's edge.
inline double coverage(double outside_px) {
    return std::clamp(0.5 - outside_px, 0.0, 1.0);
}

double outside_rounded(Box box, double radius, Vec2 point);

}  // namespace retrofx::effects::panel
