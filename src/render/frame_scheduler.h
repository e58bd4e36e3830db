#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "graph/plan.h"

namespace retrofx::render {

/// A step that has to run for a frame, with all that it needs from the CPU.
struct Command {
    const graph::Pass* step = nullptr;
    ImagePtr upload;
    std::vector<float> values;
    std::vector<graph::Vertex> triangles;
    bool forgets = false;  ///< For a History that has no frame before.
};

struct CommandList {
    std::optional<FrameIndex> frame;  ///< Nothing for a frame that only builds up history.
    std::shared_ptr<const graph::Plan> plan;
    std::vector<Command> commands;  ///< Empty if nothing has changed since the last frame.
};

/// The half of drawing that needs no GL: it reads the feeds, evaluates the signals, and leaves
/// out each step whose texture would come out as it already is.
class FrameScheduler {
public:
    FrameScheduler(const graph::Graph& graph, std::vector<graph::ImageId> results,
                   graph::Fusing fusing)
        : graph_(graph),
          results_(std::move(results)),
          fusing_(fusing),
          window_(graph.history_window()) {}

    /// An Executor must run every result, in the order given.
    CommandList direct(FrameIndex frame) { return commands_for(frame, true); }

    /// Only what later frames' history needs of this one.
    CommandList pre_roll(FrameIndex frame) { return commands_for(frame, false); }

private:
    struct State {
        graph::Feed::Reader reader;
        bool is_filled = false;
        bool has_changed = false;  ///< In the latest frame.
        bool feeds_history = false;
        FrameIndex calm_frames = 0;  ///< Since anything but history changed it.
        Command last;
    };

    CommandList commands_for(FrameIndex frame, bool is_shown);
    void plan_for(FrameIndex frame);
    bool update(const graph::Pass& step, FrameIndex frame, State& state);
    bool recall(const graph::Pass& step, const graph::History& history, State& state);

    const graph::Graph& graph_;
    std::vector<graph::ImageId> results_;
    graph::Fusing fusing_;
    std::optional<FrameIndex> window_;
    std::shared_ptr<const graph::Plan> plan_;
    std::map<graph::ImageId, State> states_;
};

}  // namespace retrofx::render
