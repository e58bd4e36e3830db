#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "graph/graph.h"
#include "scene/choice.h"
#include "scene/shown_footage.h"

namespace retrofx::scene {

/// The render graph and metadata that a preset's sources and effects build.
struct Scene {
    graph::Graph graph;
    std::string preset;            ///< The name of the top preset's file, whose vars --set reaches.
    Size output;                   ///< The final size, for advice about --size.
    bool has_preset_shape = true;  ///< Whether a --size with one side gives the output's shape.
    std::vector<ShownFootage> footage;
    std::vector<std::string> warnings;
    std::vector<Choice> choices;
    std::vector<std::string> unanswered;  ///< Questions that no entry of a dialogue matched.
    int stills_decoded = 0;               ///< Distinct image files, of which few stay in memory.
    FrameIndex settling = 0;              ///< The longest decay time of any history with no window.
    /// Slow CPU drawing, deferred until the whole preset is known to be within its limits.
    std::vector<std::function<void(Scene&)>> paintings;

    /// Records an automatic choice. A source may be opened more than once, so repeats are dropped.
    void state(Choice choice) {
        if (!choice.is_in(choices)) choices.push_back(std::move(choice));
    }
};

}  // namespace retrofx::scene
