#pragma once

#include <functional>
#include <vector>

#include "graph/graph.h"

namespace retrofx::graph {

struct Retiming {
    FrameIndex delay = 0;  ///< The copy's frame N is the original's frame N - delay.
    /// The frames in which a switch of the copy is inside, from the original's.
    std::function<std::vector<FrameRange>(FrameRange)> frames_inside;
};

/// Copies `picture`, with all that it reads, into another graph.
ImageId copy_retimed(const Graph& from, ImageId picture, Graph& to, const Retiming& retiming);

}  // namespace retrofx::graph
