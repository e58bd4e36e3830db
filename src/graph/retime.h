#pragma once

#include <functional>
#include <vector>

#include "graph/graph.h"

namespace retrofx::graph {

struct Retiming {
    /// Maps a frame of the copy to the original's frame. An empty function is the identity.
    std::function<FrameIndex(FrameIndex)> original;
    /// Maps a Switch's range in the original to the matching ranges in the copy.
    std::function<std::vector<FrameRange>(FrameRange)> frames_inside;
};

/// Copies `picture` and its dependencies into `to`, with new timing. `to` may be `from`.
ImageId copy_retimed(const Graph& from, ImageId picture, Graph& to, const Retiming& retiming);

}  // namespace retrofx::graph
