#pragma once

#include "graph/fusion.h"

namespace retrofx::graph {

/// Writes the program that draws a stored stage, and all that is fused into it.
Pass assemble(const LiveGraph& live, const Fusion& fusion, ImageId target);

/// Writes the program that draws a mesh.
Pass assemble_mesh(const LiveGraph& live, ImageId target);

/// Writes a program's constants into it.
Pass assemble_program(const LiveGraph& live, ImageId target);

/// A stage's pass, made to draw where each pixel reads one of its textures: see
/// core/footprint.glsl.
std::string tracing_fragment(const Pass& step, std::size_t texture, int cell_px);

}  // namespace retrofx::graph
