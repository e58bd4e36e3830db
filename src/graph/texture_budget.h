#pragma once

#include "graph/fusion.h"

namespace retrofx::graph {

/// Throws InputError if the images that one frame stores are together past the limit.
void check_texture_budget(const LiveGraph& live, const Fusion& fusion);

/// The same for each of the frames, so that a render need not get that far to be refused.
void check_texture_budget(const Graph& graph, ImageId picture, FrameRange frames);

}  // namespace retrofx::graph
