#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "graph/plan.h"
#include "render/feed_readers.h"

namespace retrofx::render {

/// A pass to run for one frame, with its data from the CPU.
struct Command {
    const graph::Pass* pass = nullptr;
    ImagePtr upload;
    std::vector<float> values;
    bool clears_history = false;  ///< Clears a History that has no previous frame.
};

struct CommandList {
    std::optional<FrameIndex> frame;  ///< Unset for a pre-roll frame.
    std::shared_ptr<const graph::Plan> plan;
    std::vector<Command> commands;  ///< Empty if nothing has changed since the last frame.
};

/// The CPU half of rendering, which needs no GL. It reads the feeds, evaluates the signals, and
/// skips each pass whose output would be unchanged.
class FrameScheduler {
public:
    FrameScheduler(const graph::Graph& graph, std::vector<graph::ImageId> results,
                   graph::Fusing fusing)
        : graph_(graph),
          results_(std::move(results)),
          fusing_(fusing),
          window_(graph.history_window()) {}

    /// The commands that draw `frame`. An Executor must run every returned list, in order.
    CommandList schedule(FrameIndex frame) { return commands_for(frame, true); }

    /// The commands that only update history for later frames.
    CommandList pre_roll(FrameIndex frame) { return commands_for(frame, false); }

private:
    struct State {
        graph::Feed::Reader reader;
        bool is_filled = false;
        bool has_changed = false;  ///< Whether it changed in the latest frame.
        bool feeds_history = false;
        /// Frames since it last changed, other than through history.
        FrameIndex unchanged_frames = 0;
        Command last;
    };

    CommandList commands_for(FrameIndex frame, bool is_shown);
    void plan_for(FrameIndex frame);
    bool update(const graph::Pass& pass, FrameIndex frame, State& state);
    bool update_history(const graph::Pass& pass, const graph::History& history, State& state);

    const graph::Graph& graph_;
    std::vector<graph::ImageId> results_;
    graph::Fusing fusing_;
    std::optional<FrameIndex> window_;
    std::shared_ptr<const graph::Plan> plan_;
    FeedReaders readers_;
    std::map<graph::ImageId, State> states_;
};

}  // namespace retrofx::render
