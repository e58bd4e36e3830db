#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace retrofx::graph {

/// The GLSL version of every Program. From 4.40, as in Vulkan, only one stage needs to say "flat".
constexpr int kProgramGlslVersion = 440;

/// A render pass, which fills one texture: by upload for a Feed, by copy for a History, and
/// otherwise by drawing.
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
    bool can_pack = false;  ///< It suits packed_fragment().
    bool is_read = false;   ///< Another pass reads its image.
};

struct Plan {
    FrameRange span;               ///< The frames for which this plan is valid.
    std::vector<Pass> passes;      ///< In execution order.
    std::vector<ImageId> results;  ///< The images that hold the requested results.
};

enum class Fusing { On, Off };

/// Plans the passes that draw `results` at `frame`, and at every other frame in the plan's span.
Plan plan_frame(const Graph& graph, const std::vector<ImageId>& results, FrameIndex frame,
                Fusing fusing);

}  // namespace retrofx::graph
