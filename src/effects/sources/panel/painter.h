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

    /// Takes `margin` from each side, but never more than there is. A negative one adds.
    Box inset(Vec2 margin) const;
    Box inset(double margin) const { return inset({margin, margin}); }
    /// With its edges on the nearest edges of pixels.
    Box snapped() const;
    /// One of `count` equal parts across and down.
    Box cell(Offset index, Size count) const;
};

/// In the order of a pixel's channels.
enum class Channel { Crawl, Pulse, Still };

/// A gradient in one channel. Its values are for the first and the last of what is drawn.
struct Ink {
    Channel channel = Channel::Still;
    double first = 1;
    double last = 1;

    /// The stretch of this gradient between two shares of it.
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

/// What a shape is at one pixel.
struct Dab {
    double coverage = 0;
    double share = 0;  ///< How far along the ink's gradient.
};

/// Draws a packed image. Red and green are times, so a pixel has one exactly, or none.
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

    /// In the ink's first value.
    void fill(Box box, Ink ink) const;
    /// The gradient runs from the first point to the last.
    void stroke(std::span<const Vec2> points, Ink ink) const;
    void line(Vec2 from, Vec2 to, Ink ink) const { stroke(std::array{from, to}, ink); }
    /// Just inside a rounded box. The gradient runs clockwise from the top.
    void outline(Box box, double radius, Ink ink) const;
    void ring(Vec2 centre, double radius, Ink ink) const;

    /// The nearest place at which an upright or level line covers whole pixels.
    Vec2 crisp(Vec2 point) const;

    Painter clipped(Box box) const;

private:
    std::pair<Offset, Offset> pixels_in(Box box) const;
    void plot(Offset pixel, Ink ink, Dab dab) const;

    Image& image_;
    int unit_;
    Box clip_;
};

/// From 0 straight up, clockwise to 1.
double turns_of(Vec2 direction);
Vec2 direction_at(double turns);

/// How much of a pixel is inside a shape, from its distance outside the edge.
inline double coverage(double outside_px) {
    return std::clamp(0.5 - outside_px, 0.0, 1.0);
}

double outside_rounded(Box box, double radius, Vec2 point);

}  // namespace retrofx::effects::panel
