#pragma once

#include <functional>
#include <vector>

#include "graph/graph.h"

namespace retrofx::graph {

struct Retiming {
    /// The original's frame that each frame of the copy shows. If it is empty, they are the same.
    std::function<FrameIndex(FrameIndex)> original;
    /// The frames in which a switch of the copy is inside, from the original's.
    std::function<std::vector<FrameRange>(FrameRange)> frames_inside;
};

/// Copies `picture`, with all that it reads, into `to`, which may be `from`.
ImageId copy_retimed(const Graph& from, ImageId picture, Graph& to, const Retiming& retiming);

}  // namespace retrofx::graph
