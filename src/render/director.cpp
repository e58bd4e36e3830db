#include "render/director.h"

#include <algorithm>

namespace retrofx::render {

FrameOrders Director::direct(FrameIndex frame) {
    if (!plan_ || !plan_->span.contains(frame)) plan_for(frame);

    FrameOrders orders{.frame = frame, .plan = plan_};
    for (const graph::Step& step : plan_->steps) {
        State& state = states_[step.image];
        state.has_changed = (step.moves || !state.is_filled) && update(step, frame, state);
        state.is_filled = true;
        if (state.has_changed) orders.commands.push_back(state.last);
    }
    return orders;
}

void Director::plan_for(FrameIndex frame) {
    plan_ = std::make_shared<graph::Plan>(graph::plan_frame(graph_, results_, frame, fusing_));

    // Readers that are still needed stay open. The rest close, and give their memory back.
    std::map<graph::ImageId, State> kept;
    for (const graph::Step& step : plan_->steps) {
        kept[step.image].reader = std::move(states_[step.image].reader);
    }
    states_ = std::move(kept);
}

/// Returns whether the step has to run.
bool Director::update(const graph::Step& step, FrameIndex frame, State& state) {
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

    const auto has_changed = [&](graph::ImageId input) { return states_.at(input).has_changed; };
    const bool must_run = !state.is_filled || command.upload != state.last.upload ||
                          command.values != state.last.values ||
                          command.triangles != state.last.triangles ||
                          std::any_of(step.textures.begin(), step.textures.end(), has_changed);
    state.last = std::move(command);
    return must_run;
}

}  // namespace retrofx::render
