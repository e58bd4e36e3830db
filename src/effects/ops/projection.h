#pragma once

#include <array>
#include <optional>

#include "effects/effect.h"

namespace retrofx::effects {

/// The positions of a picture's top left, top right, bottom right and bottom left corners.
using Quad = std::array<graph::Signal, 4>;

/// `corner` takes a corner of the unit square, and returns its Signal.
template <typename Function>
Quad quad_of(Function corner) {
    return {corner(Vec2{0, 0}), corner(Vec2{1, 0}), corner(Vec2{1, 1}), corner(Vec2{0, 1})};
}

/// Returns false for a self-intersecting or concave quad, which no perspective view can produce.
bool is_convex(const Quad& quad, FrameIndex frame);

/// An image and its offset in a larger image.
struct Placed {
    graph::ImageId image{};
    Offset offset;
};

/// Maps a picture onto a quad in perspective, with smooth edges.
class Projection {
public:
    /// The quad is in `target` pixels, and is evaluated only for `frames`.
    Projection(Quad quad, Size target, FrameRange frames);

    /// The maximum lengths of the quad's sides over all frames, in pixels.
    Size largest_size() const { return largest_; }

    bool ever_shows() const { return box_.area() > 0; }

    /// Draws only the quad's bounding box over all frames. Requires ever_shows().
    Placed draw(graph::Graph& graph, const Picture& picture) const;

    /// Draws all of the target.
    graph::ImageId fill(graph::Graph& graph, const Picture& picture) const;

private:
    graph::ImageId draw_box(graph::Graph& graph, const Picture& picture, Offset corner,
                            Size box) const;

    Quad quad_;
    Size target_;
    FrameRange frames_;
    Size largest_{1, 1};
    Offset corner_;
    Size box_;
};

}  // namespace retrofx::effects
