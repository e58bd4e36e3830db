#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "scene/shown_footage.h"

namespace retrofx::scene {

/// All that a preset's sources and effects add up to.
struct Scene {
    graph::Graph graph;
    Size output;                   ///< Of the finished picture, for advice about --size.
    bool has_preset_shape = true;  ///< Whether a --size with one side gives the output's shape.
    std::vector<ShownFootage> footage;
    std::vector<std::string> warnings;
    std::vector<std::string> unanswered;  ///< Questions that no entry of a dialogue matched.
    int stills_decoded = 0;               ///< Distinct image files, of which few stay in memory.
    FrameIndex settling = 0;  ///< The longest that a history with no window takes to forget.
    /// Slow drawing on the CPU. It waits until the whole preset is known to be within its limits.
    std::vector<std::function<void(Scene&)>> paintings;
};

}  // namespace retrofx::scene
