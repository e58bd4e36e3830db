#include "support/render/non_finite.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "graph/glsl.h"
#include "graph/live_graph.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

// It tests the exponent's bits, because a compiler may assume that isnan() is false.
constexpr const char* kDetector = R"(
bool is_lost(vec4 color) {
    return any(equal(floatBitsToUint(color) & 0x7f800000u, uvec4(0x7f800000u)));
}

#define STEP(name) color = name(color, uv, p); has_lost = has_lost || is_lost(color);
vec4 shade(vec2 uv, Params p) {
    vec4 color = checked_shade(uv, p);
    bool has_lost = is_lost(color);
    STEPS
    return vec4(has_lost, 0.0, 0.0, 1.0);
}
)";

/// A copy of a stage that is red where the stage is not finite, and black elsewhere.
graph::Node detector_for(graph::Node node) {
    auto& stage = std::get<graph::Stage>(node.work);
    if (!stage.shader.empty()) {
        // The copy has no file, so it lacks the names that only a built-in stage gets.
        stage.prelude += "#define block_uv (fragment_px / kSize)\n#define kAligned false\n";
        for (const graph::Input& input : stage.inputs) {
            stage.prelude += fmt::format(
                "#define {0}_uv uv\n#define {0}_span vec2(0.0)\n"
                "#define {0}_near(at, centre, span, ramp) {0}_color(at)\n",
                input.name);
        }
        stage.prelude += graph::shader_file(stage.shader);
    }
    stage.shader.clear();
    stage.prelude.insert(stage.prelude.rfind("vec4 shade(") + 5, "checked_");
    std::string steps = "\n#define STEPS";
    for (const std::string& name : graph::Snippet(stage.prelude).declared) {
        if (name.starts_with("then_")) steps += fmt::format(" STEP({})", name);
    }
    stage.prelude += steps + kDetector;
    node.alpha_mode = graph::AlphaMode::Opaque;
    node.format = PixelFormat::Rgba8;
    return node;
}

bool has_red(const Pixels& pixels) {
    return std::ranges::any_of(pixels.all(), [](Rgba pixel) { return pixel.r > 0; });
}

}  // namespace

std::vector<std::string> non_finite_stages(const graph::Graph& graph, graph::ImageId picture,
                                           FrameRange frames) {
    std::set<graph::ImageId> stages;
    for (FrameIndex frame = frames.begin; frame < frames.end; ++frame) {
        for (const auto& [image, live] : graph::LiveGraph(graph, {picture}, frame).nodes) {
            if (live.stage() != nullptr) stages.insert(image);
        }
    }

    std::vector<std::string> found;
    for (const graph::ImageId image : stages) {
        graph::Graph checked = graph;
        const graph::ImageId detector = checked.add(detector_for(graph[image]));
        if (std::ranges::any_of(render_graph(std::move(checked), detector, frames), has_red)) {
            found.push_back(std::get<graph::Stage>(graph[image].work).shader);
        }
    }
    return found;
}

}  // namespace retrofx::test
