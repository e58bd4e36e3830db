#pragma once

#include "graph/fusion.h"

namespace retrofx::graph {

/// Writes the program that draws a stored stage, and all that is fused into it.
Step assemble(const LiveGraph& live, const Fusion& fusion, ImageId target);

/// Writes the program that draws a mesh.
Step assemble_mesh(const LiveGraph& live, ImageId target);

/// Writes a program's constants into it.
Step assemble_program(const LiveGraph& live, ImageId target);

/// A stage's pass, made to draw where each pixel reads one of its textures: see
/// core/footprint.glsl.
std::string tracing_fragment(const Step& step, std::size_t texture, int cell_px);

}  // namespace retrofx::graph
