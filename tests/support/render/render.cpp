#include "support/render/render.h"

#include <cstdlib>
#include <optional>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/pending_file.h"
#include "jobs/scene_request.h"
#include "preset/overrides.h"
#include "render/frame_loop.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// The test's own folder if it has one, so that its files are found.
std::optional<Scratch> ensure_scratch() {
    if (Scratch::is_in_use()) return std::nullopt;
    return std::optional<Scratch>(std::in_place);
}

graph::Fusing fusing_of(bool no_fuse) {
    return no_fuse ? graph::Fusing::Off : graph::Fusing::On;
}

struct Collector : media::FrameSink {
    void write(const media::Frame& frame) override { frames.emplace_back(*frame.rgba); }
    media::Written finish() override { return {}; }
    void commit() override {}

    std::vector<Pixels> frames;
};

std::string describe_plan(const std::string& preset, FrameIndex frame, const Flags& flags,
                          bool is_detailed) {
    const preset::Composition composition = compose(preset, flags);
    const graph::Graph& graph = composition.scene.graph;
    const graph::Plan plan =
        plan_frame(graph, {composition.picture}, frame, fusing_of(flags.no_fuse));
    std::vector<std::string> passes;
    passes.reserve(plan.passes.size());
    for (const graph::Pass& pass : plan.passes) {
        passes.push_back(is_detailed ? fmt::format("{} {} {}", pass.label,
                                                   to_string(graph[pass.image].size),
                                                   pass.is_animated ? "moves" : "once")
                                     : pass.label);
    }
    return join(passes, ", ");
}

}  // namespace

const gl::Context& shared_context() {
    const char* const device = std::getenv("RETROFX_TEST_DEVICE");
    static const gl::Context context(device != nullptr ? device : "");
    return context;
}

bool driver_truncates_loops() {
    // This stage declares no loop_iterations, so retrofx does not check it.
    graph::Graph graph;
    const graph::ImageId count = graph.add({.size = {1, 1}, .work = graph::Stage{.prelude = R"(
vec4 shade(vec2 uv, Params p) {
    float n = 0.0;
    for (int i = 0; i < 131072; ++i) n += min(uv.x + 1.0, 1.0);
    return vec4(n / 131072.0);
}
)"}});
    return render_graph(std::move(graph), count, {0, 1}).front().at(0, 0).r < 1;
}

preset::Composition compose(const std::string& preset, const Flags& flags) {
    const std::optional<Scratch> scratch = ensure_scratch();
    jobs::SceneRequest request{.preset = {.preset = preset, .sets = flags.sets}};
    request.preset.lends_source = true;
    if (!flags.input.empty()) request.preset.input = flags.input;
    if (!flags.size.empty())
        request.size = scene::SizeRule(preset::from_flag("--size", flags.size));
    if (trim(preset).starts_with('{')) {
        request.preset.preset = "under-test.json";
        write_file(request.preset.preset, preset);
    }
    return preset::compose(preset::load(request.preset), request.resize());
}

std::vector<Pixels> render_graph(graph::Graph graph, graph::ImageId picture, FrameRange frames,
                                 bool no_fuse, graph::PreRoll pre_roll) {
    Collector collector;
    render::render_frames(shared_context(), std::move(graph), picture, {{&collector, frames}},
                          {.fusing = fusing_of(no_fuse), .pre_roll = pre_roll});
    return std::move(collector.frames);
}

std::vector<Pixels> render_clip(const std::string& preset, FrameRange frames, const Flags& flags) {
    const std::optional<Scratch> scratch = ensure_scratch();
    preset::Composition composition = compose(preset, flags);
    expect(frames.end <= composition.frame_count, "the frames are in the clip");
    return render_graph(std::move(composition.scene.graph), composition.picture, frames,
                        flags.no_fuse, composition.pre_roll());
}

Pixels render(const std::string& preset, FrameIndex frame, const Flags& flags) {
    return render_clip(preset, {frame, frame + 1}, flags).at(0);
}

std::vector<Pixels> render_effect_clip(const std::string& effects, const Pixels& input,
                                       FrameRange frames, const Flags& flags) {
    const std::optional<Scratch> scratch = ensure_scratch();
    input.save_png("under-test.png");
    return render_clip(chain(R"({"type": "image", "path": "under-test.png"})", effects), frames,
                       flags);
}

Pixels render_effect(const std::string& effects, const Pixels& input, FrameIndex frame,
                     const Flags& flags) {
    return render_effect_clip(effects, input, {frame, frame + 1}, flags).at(0);
}

std::string plan_for(const std::string& preset, FrameIndex frame, const Flags& flags) {
    return describe_plan(preset, frame, flags, false);
}

std::string detailed_plan_for(const std::string& preset, FrameIndex frame, const Flags& flags) {
    return describe_plan(preset, frame, flags, true);
}

std::vector<std::string> warnings_for(const std::string& preset, const Flags& flags) {
    return compose(preset, flags).scene.warnings;
}

std::vector<scene::Choice> choices_for(const std::string& preset, const Flags& flags) {
    return compose(preset, flags).scene.choices;
}

std::string chain(const std::string& source, const std::string& effects) {
    return fmt::format(R"({{"source": {}, "effects": [{}]}})", source, effects);
}

}  // namespace retrofx::test
