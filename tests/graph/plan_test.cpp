#include "graph/plan.h"

#include <algorithm>

#include "base/strings.h"
#include "graph/glsl.h"
#include "scene/picture.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

using graph::AlphaMode;
using graph::Fusing;
using graph::ImageId;

/// A folder with footage of 16x8 in it: `still.png`, and the sequence `clip`.
struct Footage : Scratch {
    Footage() {
        ramps({16, 8}).save_png("still.png");
        for (int i = 0; i < 2; ++i) {
            confetti({16, 8}, i).save_png("clip/" + std::to_string(i) + ".png");
        }
    }
};

std::string on_still(const std::string& effects) {
    return chain(R"("still.png")", effects);
}

std::string on_clip(const std::string& effects) {
    return chain(R"({"type": "sequence", "path": "clip"})", effects);
}

graph::Plan plan_of(const std::string& preset, FrameIndex frame = 0) {
    const preset::Composition composition = compose(preset);
    return plan_frame(composition.scene.graph, {composition.picture}, frame, Fusing::On);
}

ImageId add_still(graph::Graph& graph, const Pixels& pixels) {
    return graph.add_still("still", std::make_shared<Image>(pixels.to_image()), AlphaMode::Opaque);
}

}  // namespace

TEST_CASE_METHOD(Footage, "neighbouring per-pixel effects and warps share a pass") {
    const std::string preset = on_clip(R"({"type": "rgb_shift"}, {"type": "scanlines"},
                                          {"type": "curvature"}, {"type": "vignette"})");
    CHECK(plan_for(preset) == "sequence, rgb_shift+scanlines+curvature+vignette");
    CHECK(plan_for(preset, 0, {.no_fuse = true}) ==
          "sequence, rgb_shift, scanlines, curvature, vignette");
}

TEST_CASE_METHOD(Footage, "what is read in several places is drawn into a texture first") {
    CHECK(plan_for(on_clip(R"({"type": "vignette"}, {"type": "rgb_shift"})")) ==
          "sequence, vignette, rgb_shift");
}

TEST_CASE_METHOD(Footage, "work stays at the grid's size until an effect needs the output's") {
    const std::string preset =
        on_clip(R"({"type": "rgb_shift"}, {"type": "noise"}, {"type": "scanlines"})");
    CHECK(detailed_plan_for(preset, 0, {.size = "64x"}) ==
          "sequence 16x8 moves, rgb_shift+noise 16x8 moves, enlarge+scanlines 64x32 moves");
    CHECK(detailed_plan_for(on_clip(R"({"type": "noise"})"), 0, {.size = "8x"}) ==
          "sequence 8x4 moves, noise 8x4 moves");
}

TEST_CASE("a wide blur works on a fraction of the picture") {
    const preset::Composition composition = compose(R"({
        "size": [640, 360], "effects": [{"type": "bloom", "radius": 40}]})");
    const graph::Graph& graph = composition.scene.graph;
    const graph::Plan plan = plan_frame(graph, {composition.picture}, 0, Fusing::On);
    REQUIRE(plan.passes.size() > 2);
    for (std::size_t i = 1; i + 1 < plan.passes.size(); ++i) {
        CHECK(graph[plan.passes[i].image].size.area() * 50 < composition.size.area());
    }
}

TEST_CASE_METHOD(Footage, "what does not depend on time is drawn once, apart from what does") {
    CHECK(detailed_plan_for(on_still(R"({"type": "vignette"}, {"type": "noise"})")) ==
          "image 16x8 once, vignette 16x8 once, noise 16x8 moves");
    CHECK(detailed_plan_for(on_still(R"({"type": "vignette"}, {"type": "noise", "rate": 0})")) ==
          "image 16x8 once, vignette+noise 16x8 once");
}

TEST_CASE_METHOD(Footage, "a constant is compiled in, and only an animated value is a uniform") {
    const graph::Pass fixed =
        plan_of(on_still(R"({"type": "vignette", "strength": "0.5 + 0.125"})")).passes.back();
    CHECK(fixed.values.empty());
    CHECK_THAT(fixed.fragment, has("0.625"));

    const graph::Pass animated =
        plan_of(on_still(R"({"type": "vignette", "strength": "t / 4"})")).passes.back();
    REQUIRE(animated.values.size() == 1);
    CHECK(animated.values[0].number_at(60) == Approx(0.5));
}

TEST_CASE_METHOD(Footage, "effects that do nothing are dropped") {
    CHECK(plan_for(on_still(R"(
        {"type": "bloom", "strength": 0}, {"type": "bloom", "radius": 0},
        {"type": "curvature", "amount": 0}, {"type": "noise", "amount": 0},
        {"type": "rgb_shift", "red": [0, 0]}, {"type": "scanlines", "strength": 0},
        {"type": "vignette", "strength": 0}, {"type": "vignette", "mix": 0},
        {"type": "vignette", "enabled": false}, {"type": "vignette", "from": 9})")) == "image");
}

TEST_CASE_METHOD(Footage, "an effect costs nothing outside its own frames") {
    const std::string preset = on_still(R"({"type": "noise", "from": 1, "until": 2})");
    CHECK(plan_for(preset, 29) == "image");
    CHECK(plan_for(preset, 30) == "image, noise");
    CHECK(plan_for(preset, 60) == "image");
    CHECK(plan_of(preset, 0).span.end == 30);
    CHECK(plan_of(preset, 45).span == FrameRange{30, 60});
    CHECK(plan_of(preset, 99).span.begin == 60);
}

TEST_CASE_METHOD(Footage, "a long chain is cut into passes that compile quickly") {
    const std::vector<std::string> effects(60, R"({"type": "vignette"})");
    const graph::Plan plan = plan_of(on_still(join(effects, ",")));
    CHECK(plan.passes.size() == 1 + 3);
}

TEST_CASE("no pass reads more textures than OpenGL 3.3 promises, and none is lost") {
    constexpr int kCount = 20;
    graph::Graph graph;
    ImageId mean{};
    Pixels expected({3, 2}, kClear);
    for (int i = 0; i < kCount; ++i) {
        const Pixels layer = confetti(expected.size(), i);
        const ImageId still = add_still(graph, layer);
        mean = i == 0 ? still : scene::cross_fade(graph, mean, still, 1.0 / (i + 1));
        expected = Pixels::of(layer.size(), [&](int x, int y) {
            return expected.at(x, y) + layer.at(x, y) * (1.0 / kCount);
        });
    }

    const graph::Plan plan = plan_frame(graph, {mean}, 0, Fusing::On);
    CHECK(plan.passes.size() == kCount + 2);
    for (const graph::Pass& step : plan.passes) CHECK(step.textures.size() <= 16);
    CHECK_THAT(render_graph(graph, mean, {0, 1}).at(0), MatchesImage(expected));
}

TEST_CASE("a placed image lies pixel on pixel, and is transparent beyond its edges") {
    const Pixels input = confetti({5, 4});
    graph::Graph graph;
    const ImageId cropped = scene::place(graph, add_still(graph, input), {3, 3}, {-2, -1});
    const ImageId placed = scene::place(graph, cropped, {6, 4}, {1, 2});

    const Pixels expected = Pixels::of({6, 4}, [&](int x, int y) {
        return x >= 1 && x < 4 && y >= 2 ? input.at(x + 1, y - 1) : kClear;
    });
    for (const bool no_fuse : {false, true}) {
        CHECK_THAT(render_graph(graph, placed, {0, 1}, no_fuse).at(0),
                   MatchesImage(expected, kExactly));
    }
}

TEST_CASE("a fused chain looks as its separate passes do, clamping between effects too") {
    const std::string effects = R"(
        {"type": "noise", "amount": 0.5}, {"type": "vignette", "strength": 0.9, "mix": 0.7},
        {"type": "bloom", "radius": 3}, {"type": "rgb_shift", "red": [0.5, 1]},
        {"type": "scanlines"}, {"type": "vignette", "color": "white"})";
    const Pixels input = GENERATE(confetti({15, 9}), translucent_confetti({15, 9}));
    CHECK_THAT(render_effect(effects, input, 3, {.size = "50x41"}),
               MatchesImage(render_effect(effects, input, 3, {.size = "50x41", .no_fuse = true}),
                            {.worst = 4 * kStep}));
}

TEST_CASE("a snippet's own names are found, so that two stages can both use them") {
    const graph::Snippet snippet(R"(#include "lib/color.glsl"
#define TWICE(x) (2.0 * (x))
// float commented(
struct Cell { float inner; };
const float kTable[2] = float[](1.0, 2.0);
const vec2 kHalf = vec2(0.5);
/* vec2 hidden; */
vec4 shade(vec2 uv, Params p) { float local = p.amount; return vec4(local); })");
    CHECK(snippet.includes == std::vector<std::string>{"lib/color.glsl"});
    CHECK(snippet.macros == std::set<std::string>{"TWICE"});
    CHECK(snippet.declared == std::vector<std::string>{"Cell", "kTable", "kHalf", "shade"});
    CHECK(snippet.members.contains("amount"));
    CHECK_THAT(snippet.code, !has("#include"));
}

}  // namespace retrofx::test
