#include "jobs/check_all_frames.h"

#include "base/interrupt.h"

namespace retrofx::jobs {

namespace {

graph::Plan plan_from(const preset::Composition& composition, FrameIndex frame,
                      graph::Fusing fusing) {
    stop_if_interrupted();
    graph::Plan plan = plan_frame(composition.scene.graph, {composition.picture}, frame, fusing);
    plan.span = overlap(plan.span, {0, composition.frame_count});
    return plan;
}

}  // namespace

std::vector<graph::Plan> plan_clip(const preset::Composition& composition, graph::Fusing fusing) {
    std::vector<graph::Plan> plans;
    for (FrameIndex frame = 0; frame < composition.frame_count; frame = plans.back().span.end) {
        plans.push_back(plan_from(composition, frame, fusing));
    }
    return plans;
}

void check_all_frames(const preset::Composition& composition) {
    constexpr FrameIndex kMaxFrames = 100'000;
    const FrameIndex stride = 1 + composition.frame_count / kMaxFrames;
    for (graph::Plan plan{.span = {0, 0}}; plan.span.end < composition.frame_count;) {
        plan = plan_from(composition, plan.span.end, graph::Fusing::On);
        for (FrameIndex frame = plan.span.begin; frame < plan.span.end; frame += stride) {
            stop_if_interrupted();
            for (const graph::Pass& pass : plan.passes) {
                for (const graph::Signal& signal : pass.values) signal.at(frame);
            }
        }
    }
}

}  // namespace retrofx::jobs
