#pragma once

#include <map>
#include <vector>

#include "graph/graph.h"

namespace retrofx::graph {

/// The part of a graph that one frame needs, with every switch decided.
struct LiveGraph {
    struct Live {
        const Node* node = nullptr;
        std::vector<Input> inputs;  ///< None of them is a switch.
        bool is_animated = false;

        const Stage* stage() const { return std::get_if<Stage>(&node->work); }
        const History* history() const { return std::get_if<History>(&node->work); }
        const Mesh* mesh() const { return std::get_if<Mesh>(&node->work); }
        const Program* program() const { return std::get_if<Program>(&node->work); }
    };

    LiveGraph(const Graph& graph, const std::vector<ImageId>& wanted, FrameIndex frame);

    const Live& operator[](ImageId id) const { return nodes.at(id); }

    /// Whether a Pixel input is shifted or of another size than its reader.
    bool is_placed(ImageId reader, const Input& input) const;

    FrameRange span = FrameRange::all();
    std::map<ImageId, Live> nodes;
    std::vector<ImageId> results;
};

}  // namespace retrofx::graph
