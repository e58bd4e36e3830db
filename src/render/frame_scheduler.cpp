#include "render/frame_scheduler.h"

#include <algorithm>
#include <utility>

namespace retrofx::render {

CommandList FrameScheduler::commands_for(FrameIndex frame, bool is_shown) {
    if (!plan_ || !plan_->span.contains(frame)) plan_for(frame);

    CommandList commands{.plan = plan_};
    if (is_shown) commands.frame = frame;
    for (const graph::Pass& pass : plan_->passes) {
        State& state = states_[pass.image];
        if (!is_shown && !state.feeds_history) {
            state.is_filled = false;
            continue;
        }
        if (const auto* history = std::get_if<graph::History>(&graph_[pass.image].work)) {
            state.has_changed = update_history(pass, *history, state);
        } else {
            ++state.unchanged_frames;
            state.has_changed =
                (pass.is_animated || !state.is_filled) && update(pass, frame, state);
        }
        state.is_filled = true;
        if (state.has_changed) commands.commands.push_back(state.last);
    }
    return commands;
}

void FrameScheduler::plan_for(FrameIndex frame) {
    plan_ = std::make_shared<graph::Plan>(graph::plan_frame(graph_, results_, frame, fusing_));

    // Readers that the new plan needs stay open. The rest are closed to free their memory.
    std::map<graph::ImageId, State> kept;
    std::vector<graph::ImageId> unmarked;
    for (const graph::Pass& pass : plan_->passes) {
        State& state = kept[pass.image];
        state.last = {.pass = &pass, .clears_history = !states_[pass.image].is_filled};
        state.reader = std::move(states_[pass.image].reader);
        if (const auto* history = std::get_if<graph::History>(&graph_[pass.image].work)) {
            unmarked.insert(unmarked.end(), {pass.image, history->source});
        }
    }
    states_ = std::move(kept);

    while (!unmarked.empty()) {
        State& state = states_.at(unmarked.back());
        unmarked.pop_back();
        if (std::exchange(state.feeds_history, true)) continue;
        const std::vector<graph::ImageId>& inputs = state.last.pass->textures;
        unmarked.insert(unmarked.end(), inputs.begin(), inputs.end());
    }
}

/// Returns whether a History pass must run. It precedes its source, so the source's state is still
/// that of the previous frame.
bool FrameScheduler::update_history(const graph::Pass& pass, const graph::History& history,
                                    State& state) {
    if (!state.is_filled) return true;
    state.last = {.pass = &pass};
    const State& source = states_.at(history.source);
    state.unchanged_frames = source.unchanged_frames + 1;  // Propagates through chained histories.
    const bool has_settled = window_ && source.unchanged_frames > *window_;
    return source.has_changed && !has_settled;
}

/// Evaluates a pass's inputs for `frame`. Returns whether the pass must run.
bool FrameScheduler::update(const graph::Pass& pass, FrameIndex frame, State& state) {
    Command command{.pass = &pass};
    if (std::holds_alternative<graph::Feed>(graph_[pass.image].work)) {
        if (!state.reader) state.reader = readers_.open(graph_[pass.image]);
        command.upload = state.reader(frame);
    }
    for (const graph::Signal& signal : pass.values) {
        for (const double number : signal.at(frame)) {
            command.values.push_back(static_cast<float>(number));
        }
    }

    bool must_run = !state.is_filled || command.upload != state.last.upload ||
                    command.values != state.last.values;
    if (must_run) state.unchanged_frames = 0;
    for (const graph::ImageId input : pass.textures) {
        must_run |= states_.at(input).has_changed;
        state.unchanged_frames =
            std::min(state.unchanged_frames, states_.at(input).unchanged_frames);
    }
    state.last = std::move(command);
    return must_run;
}

}  // namespace retrofx::render
