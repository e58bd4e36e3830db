#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "graph/plan.h"

namespace retrofx::render {

/// A step that has to run for a frame, with all that it needs from the CPU.
struct Command {
    const graph::Step* step = nullptr;
    ImagePtr upload;
    std::vector<float> values;
    std::vector<graph::Vertex> triangles;
};

struct FrameOrders {
    FrameIndex frame = 0;
    std::shared_ptr<const graph::Plan> plan;
    std::vector<Command> commands;  ///< Empty if nothing has changed since the last frame.
};

/// The half of drawing that needs no GL: it reads the feeds, evaluates the signals, and leaves
/// out each step whose texture would come out as it already is.
class Director {
public:
    Director(const graph::Graph& graph, std::vector<graph::ImageId> results, graph::Fusing fusing)
        : graph_(graph), results_(std::move(results)), fusing_(fusing) {}

    /// An Executor must run every result, in the order given.
    FrameOrders direct(FrameIndex frame);

private:
    struct State {
        graph::Feed::Reader reader;
        bool is_filled = false;
        bool has_changed = false;  ///< In this frame.
        Command last;
    };

    void plan_for(FrameIndex frame);
    bool update(const graph::Step& step, FrameIndex frame, State& state);

    const graph::Graph& graph_;
    std::vector<graph::ImageId> results_;
    graph::Fusing fusing_;
    std::shared_ptr<const graph::Plan> plan_;
    std::map<graph::ImageId, State> states_;
};

}  // namespace retrofx::render
