#pragma once

#include <map>
#include <vector>

#include "graph/graph.h"

namespace retrofx::graph {

/// The subgraph that one frame needs, with every switch resolved.
struct LiveGraph {
    struct Live {
        const Node* node = nullptr;
        std::vector<Input> inputs;  ///< Each switch is replaced by the image that it selects.
        bool is_animated = false;

        const Stage* stage() const { return std::get_if<Stage>(&node->work); }
        const History* history() const { return std::get_if<History>(&node->work); }
        const Program* program() const { return std::get_if<Program>(&node->work); }
    };

    LiveGraph(const Graph& graph, const std::vector<ImageId>& wanted, FrameIndex frame);

    const Live& operator[](ImageId id) const { return nodes.at(id); }

    /// Whether a Pixel input has an offset, or a different size from its reader.
    bool is_placed(ImageId reader, const Input& input) const;

    FrameRange span = FrameRange::all();
    std::map<ImageId, Live> nodes;
    std::vector<ImageId> results;
};

}  // namespace retrofx::graph
