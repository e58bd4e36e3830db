#include "graph/plan.h"

#include <algorithm>

#include "graph/assemble.h"
#include "graph/texture_budget.h"

namespace retrofx::graph {
namespace {

bool is_read(const LiveGraph& live, ImageId image) {
    return std::ranges::any_of(live.nodes, [image](const auto& each) {
        const History* history = each.second.history();
        return (history != nullptr && history->source == image) ||
               std::ranges::count(each.second.inputs, image, &Input::image) > 0;
    });
}

}  // namespace

Plan plan_frame(const Graph& graph, const std::vector<ImageId>& results, FrameIndex frame,
                Fusing fusing) {
    const LiveGraph live(graph, results, frame);
    const Fusion fusion(live, fusing);
    check_texture_budget(live, fusion);

    Plan plan{.span = live.span, .results = live.results};
    for (const auto& [image, domain] : fusion.stored()) {
        if (live[image].stage() != nullptr) {
            plan.passes.push_back(assemble(live, fusion, image));
        } else if (live[image].program() != nullptr) {
            plan.passes.push_back(assemble_program(live, image));
        } else {
            plan.passes.push_back({.image = image,
                                   .label = graph[image].label,
                                   .is_animated = live[image].is_animated});
        }
    }
    for (Pass& pass : plan.passes) pass.is_read = is_read(live, pass.image);
    return plan;
}

}  // namespace retrofx::graph
