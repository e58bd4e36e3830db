#pragma once

#include "graph/fusion.h"

namespace retrofx::graph {

/// Generates the pass for a stored stage and every stage fused into it.
Pass assemble(const LiveGraph& live, const Fusion& fusion, ImageId target);

/// Generates the pass for a Program, with its constant values compiled in.
Pass assemble_program(const LiveGraph& live, ImageId target);

/// A variant of the pass's fragment shader that draws 2x2 pixels into each texel of a packed
/// texture. See core/pixel_block.glsl.
std::string packed_fragment(const Pass& pass);

/// A variant of a fused pass's fragment shader that outputs where each pixel reads the given
/// texture. See core/footprint.glsl.
std::string tracing_fragment(const std::string& fragment, std::size_t texture, int cell_px);

}  // namespace retrofx::graph
