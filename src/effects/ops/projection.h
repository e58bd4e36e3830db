#pragma once

#include <array>
#include <optional>

#include "effects/effect.h"

namespace retrofx::effects {

/// Where a picture's top left, top right, bottom right and bottom left corners go.
using Quad = std::array<graph::Signal, 4>;

/// `corner` takes a corner of the unit square, and returns its Signal.
template <typename Function>
Quad quad_of(Function corner) {
    return {corner(Vec2{0, 0}), corner(Vec2{1, 0}), corner(Vec2{1, 1}), corner(Vec2{0, 1})};
}

/// False for corners that cross or fold in, which no view of a flat picture has.
bool is_convex(const Quad& quad, FrameIndex frame);

/// An image, and where its corner lies in a larger one.
struct Placed {
    graph::ImageId image{};
    Offset offset;
};

/// Maps a picture onto a quad in perspective, with smooth edges.
class Projection {
public:
    /// The quad is in the pixels of `target`, and is asked for only in `frames`.
    Projection(Quad quad, Size target, FrameRange frames);

    /// The most pixels that the picture's sides ever span.
    Size largest_size() const { return largest_; }

    bool ever_shows() const { return box_.area() > 0; }

    /// Draws only the part of the target that the quad ever touches. It must touch some.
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
