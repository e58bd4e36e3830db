#pragma once

#include "graph/fusion.h"

namespace retrofx::graph {

/// Throws InputError if the total area of one frame's textures exceeds the limit.
void check_texture_budget(const LiveGraph& live, const Fusion& fusion);

/// Checks every frame in the range up front, so that a render does not fail partway.
void check_texture_budget(const Graph& graph, ImageId picture, FrameRange frames);

}  // namespace retrofx::graph
