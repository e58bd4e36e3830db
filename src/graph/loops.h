#pragma once

// llvmpipe limits the iterations that all the loops of one pass may take. Passes that could reach
// the limit are checked as they are drawn; the others are spared the cost.

#include "graph/graph.h"

namespace retrofx::graph {

constexpr double kMaxIterations = 65'535;
constexpr double kUnknownIterations = kMaxIterations;
constexpr const char* kIterationsName = "loop_iterations";

/// The uniform by which a stage tells the planner the most iterations that its loops take for a
/// pixel. A stage needs none if it takes fewer than 1,000, or is within the limit and never fused.
inline Uniform loop_iterations(double count) {
    return {kIterationsName, Type::Float, count};
}

}  // namespace retrofx::graph
