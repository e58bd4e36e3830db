#include "jobs/rehearsal.h"

#include "base/interrupt.h"

namespace retrofx::jobs {

std::vector<graph::Plan> plan_clip(const preset::Composition& composition, graph::Fusing fusing) {
    std::vector<graph::Plan> plans;
    for (FrameIndex frame = 0; frame < composition.frame_count; frame = plans.back().span.end) {
        stop_if_interrupted();
        plans.push_back(plan_frame(composition.scene.graph, {composition.picture}, frame, fusing));
        plans.back().span = overlap(plans.back().span, {0, composition.frame_count});
    }
    return plans;
}

void rehearse(const preset::Composition& composition) {
    constexpr FrameIndex kMostFrames = 100'000;
    const FrameIndex stride = 1 + composition.frame_count / kMostFrames;
    for (const graph::Plan& plan : plan_clip(composition, graph::Fusing::On)) {
        for (FrameIndex frame = plan.span.begin; frame < plan.span.end; frame += stride) {
            stop_if_interrupted();
            for (const graph::Step& step : plan.steps) {
                for (const graph::Signal& signal : step.values) signal.at(frame);
            }
        }
    }
}

}  // namespace retrofx::jobs
