#pragma once

// llvmpipe limits the total loop iterations of one pass. Only passes that could reach the limit are
// checked at draw time, since the check has a cost.

#include "graph/graph.h"

namespace retrofx::graph {

constexpr double kMaxIterations = 65'535;
constexpr double kUnknownIterations = kMaxIterations;
constexpr const char* kIterationsName = "loop_iterations";

/// The uniform that declares a stage's maximum loop iterations per pixel to the planner. A stage
/// can omit it if it runs fewer than 1,000, or is within the limit and never fused.
inline Uniform loop_iterations(double count) {
    return {kIterationsName, Type::Float, count};
}

}  // namespace retrofx::graph
