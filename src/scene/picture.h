#pragma once

#include "graph/graph.h"
#include "media/audio/audio.h"

namespace retrofx::scene {

/// In the order of the source's "filter" choices.
enum class Filter { Sharp, Nearest, Linear };

/// What passes from one effect to the next. The image stays at whatever size it has until an
/// effect needs another, so that most work is done on few pixels.
struct Picture {
    graph::ImageId image{};
    Size grid;    ///< Lengths are measured in these pixels.
    Size output;  ///< The size at which it will be shown.
    Filter filter = Filter::Sharp;
    media::Audio
        audio;  ///< Heard wherever the picture is shown, and not where it is only read as data.

    Picture with(graph::ImageId other) const { return {other, grid, output, filter, audio}; }
};

/// Enlarges through `filter`. Shrinking always takes the mean of the area covered.
graph::ImageId resample(graph::Graph& graph, graph::ImageId image, Size size, Filter filter);

/// Takes the one pixel at the centre of each cell.
graph::ImageId sample_cells(graph::Graph& graph, graph::ImageId image, Size cells);

/// Crops and pads: the image's corner lands on `offset` of a transparent picture of `size`.
graph::ImageId place(graph::Graph& graph, graph::ImageId image, Size size, Offset offset);

/// `share` 0 is all `from`, and 1 is all `to`. The two must have one size.
graph::ImageId cross_fade(graph::Graph& graph, graph::ImageId from, graph::ImageId to,
                          const graph::Signal& share);

/// `size` times a factor on each axis, rounded, and at least one pixel.
Size scaled(Size size, Vec2 factor);

inline Vec2 ratio(Size a, Size b) {
    return {static_cast<double>(a.width) / b.width, static_cast<double>(a.height) / b.height};
}

inline Size smaller(Size a, Size b) {
    return {std::min(a.width, b.width), std::min(a.height, b.height)};
}

inline Size larger(Size a, Size b) {
    return {std::max(a.width, b.width), std::max(a.height, b.height)};
}

/// How many grid pixels make one chunky pixel: 1 for pixel art, 4 for a 1080p capture. Defaults
/// that are lengths grow by it, so that they suit both.
inline int retro_pixel(Size grid) {
    return grid.height <= 600 ? 1 : (grid.height + 135) / 270;
}

}  // namespace retrofx::scene
