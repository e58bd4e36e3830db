#include "jobs/job_callbacks.h"

#include <cstddef>
#include <variant>

#include "graph/plan.h"
#include "preset/composition.h"

namespace retrofx::jobs {

const gl::Context& JobCallbacks::context_for(const preset::Composition& composition) const {
    // Nodes depend only on earlier nodes, so those after the output picture can be skipped.
    for (std::size_t id = 0; id <= static_cast<std::size_t>(composition.picture); ++id) {
        const graph::Node& node = composition.scene.graph[graph::ImageId{id}];
        if (std::holds_alternative<graph::Program>(node.work)) {
            return contexts->get(device, {graph::kProgramGlslVersion, node.label});
        }
    }
    return contexts->get(device, {});
}

}  // namespace retrofx::jobs
