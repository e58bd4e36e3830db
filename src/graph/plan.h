#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace retrofx::graph {

/// Of every Program: the first in which, as in Vulkan, only one stage need say "flat".
constexpr int kProgramGlslVersion = 440;

/// Fills one texture: by upload if the image is a Feed, by a copy if a History, else by drawing.
struct Pass {
    ImageId image{};
    std::string label;  ///< The stages that it runs: "scanlines+vignette".
    bool is_animated = false;
    std::string vertex;
    std::string fragment;
    std::vector<ImageId> textures;  ///< For the samplers texture0, texture1...
    std::vector<Signal> values;     ///< For the uniform array `values`.
    /// The labels of its stages that have loops, if together they may reach kMaxIterations.
    std::vector<std::string> long_loops;
};

struct Plan {
    FrameRange span;               ///< The frames in which no switch changes.
    std::vector<Pass> steps;       ///< In the order that they must run.
    std::vector<ImageId> results;  ///< The steps' images that hold what was asked for.
};

enum class Fusing { On, Off };

/// The passes that draw `results` at `frame`, and at the frames around it.
Plan plan_frame(const Graph& graph, const std::vector<ImageId>& results, FrameIndex frame,
                Fusing fusing);

}  // namespace retrofx::graph
