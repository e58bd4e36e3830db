#pragma once

#include <functional>
#include <optional>

#include "analysis/analysis.h"
#include "graph/graph.h"
#include "media/audio/audio.h"

namespace retrofx::scene {

/// The scaling filter, in the order of the source's "filter" choices.
enum class Filter { Sharp, Nearest, Linear };

/// What can be learnt from the footage that a picture shows. It is empty if there is none.
struct FootageFacts {
    std::vector<std::shared_ptr<analysis::Analysis>> clips;
    /// Measures the footage when called, and returns its black, middle and white points.
    std::function<graph::Signal()> levels;
};

/// The levels that change nothing.
constexpr Vec4 kNeutralLevels{0, 0.5, 1, 0};

/// The value passed from one effect to the next. The image keeps its current size until an effect
/// needs another, so that most work is done on few pixels.
struct Picture {
    graph::ImageId image{};
    Size grid;    ///< Lengths are measured in these pixels.
    Size output;  ///< The size at which it will be shown.
    Filter filter = Filter::Sharp;
    media::Audio audio;  ///< Plays where the picture is shown, but not where it is read as data.
    FootageFacts footage;
    /// The same image at a lower resolution, if the effect that made it also made that.
    std::optional<graph::ImageId> small_copy;
    /// The severity of a tape's tracking fault, from 0 to 1, for the audio to follow.
    graph::Signal tracking_fault;

    Picture with(graph::ImageId other) const {
        Picture result = *this;
        result.image = other;
        if (other != image) result.small_copy.reset();
        return result;
    }
};

/// Enlarges with `filter`. Shrinking always uses area averaging.
graph::ImageId resample(graph::Graph& graph, graph::ImageId image, Size size, Filter filter);

/// Point-samples the pixel at the centre of each cell.
graph::ImageId sample_cells(graph::Graph& graph, graph::ImageId image, Size cells);

/// Crops and pads: places the image's corner at `offset` in a transparent image of `size`.
graph::ImageId place(graph::Graph& graph, graph::ImageId image, Size size, Offset offset);

/// `share` 0 gives `from`, and 1 gives `to`. Both images must have the same size.
graph::ImageId cross_fade(graph::Graph& graph, graph::ImageId from, graph::ImageId to,
                          const graph::Signal& share);

/// Composites `above` over `below`. Both images must have the same size.
graph::ImageId over(graph::Graph& graph, graph::ImageId above, graph::ImageId below);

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

/// The grid pixels per retro-sized pixel: 1 for pixel art, 4 for a 1080p capture. Default lengths
/// are multiplied by it, so that they suit both.
inline int retro_pixel(Size grid) {
    return grid.height <= 600 ? 1 : (grid.height + 135) / 270;
}

}  // namespace retrofx::scene
