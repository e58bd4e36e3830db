#include "render/frame_scheduler.h"

#include <algorithm>
#include <utility>

namespace retrofx::render {

CommandList FrameScheduler::commands_for(FrameIndex frame, bool is_shown) {
    if (!plan_ || !plan_->span.contains(frame)) plan_for(frame);

    CommandList commands{.plan = plan_};
    if (is_shown) commands.frame = frame;
    for (const graph::Pass& step : plan_->steps) {
        State& state = states_[step.image];
        if (!is_shown && !state.feeds_history) {
            state.is_filled = false;
            continue;
        }
        if (const auto* history = std::get_if<graph::History>(&graph_[step.image].work)) {
            state.has_changed = recall(step, *history, state);
        } else {
            ++state.calm_frames;
            state.has_changed =
                (step.is_animated || !state.is_filled) && update(step, frame, state);
        }
        state.is_filled = true;
        if (state.has_changed) commands.commands.push_back(state.last);
    }
    return commands;
}

void FrameScheduler::plan_for(FrameIndex frame) {
    plan_ = std::make_shared<graph::Plan>(graph::plan_frame(graph_, results_, frame, fusing_));

    // Readers that are still needed stay open. The rest close, and give their memory back.
    std::map<graph::ImageId, State> kept;
    std::vector<graph::ImageId> unmarked;
    for (const graph::Pass& step : plan_->steps) {
        State& state = kept[step.image];
        state.last = {.step = &step, .forgets = !states_[step.image].is_filled};
        state.reader = std::move(states_[step.image].reader);
        if (const auto* history = std::get_if<graph::History>(&graph_[step.image].work)) {
            unmarked.insert(unmarked.end(), {step.image, history->source});
        }
    }
    states_ = std::move(kept);

    while (!unmarked.empty()) {
        State& state = states_.at(unmarked.back());
        unmarked.pop_back();
        if (std::exchange(state.feeds_history, true)) continue;
        const std::vector<graph::ImageId>& inputs = state.last.step->textures;
        unmarked.insert(unmarked.end(), inputs.begin(), inputs.end());
    }
}

/// A history comes before its source, whose state is therefore still the last frame's.
bool FrameScheduler::recall(const graph::Pass& step, const graph::History& history, State& state) {
    if (!state.is_filled) return true;
    state.last = {.step = &step};
    const State& source = states_.at(history.source);
    state.calm_frames = source.calm_frames + 1;  // So that a history of a history hears of changes.
    const bool has_settled = window_ && source.calm_frames > *window_;
    return source.has_changed && !has_settled;
}

/// Returns whether the step has to run.
bool FrameScheduler::update(const graph::Pass& step, FrameIndex frame, State& state) {
    Command command{.step = &step};
    if (const auto* feed = std::get_if<graph::Feed>(&graph_[step.image].work)) {
        if (!state.reader) state.reader = feed->open();
        command.upload = state.reader(frame);
    }
    if (const auto* mesh = std::get_if<graph::Mesh>(&graph_[step.image].work)) {
        command.triangles = mesh->triangles(frame);
    }
    for (const graph::Signal& signal : step.values) {
        for (const double number : signal.at(frame)) {
            command.values.push_back(static_cast<float>(number));
        }
    }

    bool must_run = !state.is_filled || command.upload != state.last.upload ||
                    command.values != state.last.values ||
                    command.triangles != state.last.triangles;
    if (must_run) state.calm_frames = 0;
    for (const graph::ImageId input : step.textures) {
        must_run |= states_.at(input).has_changed;
        state.calm_frames = std::min(state.calm_frames, states_.at(input).calm_frames);
    }
    state.last = std::move(command);
    return must_run;
}

}  // namespace retrofx::render
