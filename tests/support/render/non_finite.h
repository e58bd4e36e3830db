#pragma once

#include <string>
#include <vector>

#include "base/time.h"
#include "graph/graph.h"

namespace retrofx::test {

/// Renders `frames`, and returns the shader of each stage that gives a NaN or an infinity in any
/// pixel. The finished image cannot show those, since clamping and 8-bit textures hide them.
std::vector<std::string> non_finite_stages(const graph::Graph& graph, graph::ImageId picture,
                                           FrameRange frames);

}  // namespace retrofx::test
