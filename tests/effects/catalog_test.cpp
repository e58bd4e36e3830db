// Rules for every source, effect and built-in preset. A new entry is covered with no change here,
// unless its example names a file.

#include "effects/catalog.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "effects/examples.h"
#include "gl/program.h"
#include "graph/live_graph.h"
#include "io/pending_file.h"
#include "jobs/check_all_frames.h"
#include "preset/document.h"
#include "preset/tables.h"
#include "render/yuv_stage.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

using effects::Entry;

/// A small, short clip with enough rows for fine detail.
Flags small(std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"size=48x36", "fps=2"});
    return {.size = "144x108", .sets = std::move(more)};
}

bool is_blank(const Pixels& pixels) {
    return std::ranges::all_of(pixels.all(), [](Rgba pixel) {
        return std::max({pixel.r, pixel.g, pixel.b}) * pixel.a < 16 * kStep;
    });
}

bool has_warp(const std::string& preset, FrameIndex frame) {
    const preset::Composition composition = compose(preset, small());
    const graph::LiveGraph live(composition.scene.graph, {composition.picture}, frame);
    return std::ranges::any_of(live.nodes, [](const auto& each) {
        return std::ranges::count(each.second.inputs, graph::Access::Warp, &graph::Input::access);
    });
}

std::vector<std::string> every_preset() {
    std::vector<std::string> presets = preset::builtin_names();
    for (const Entry* entry : preset::source_entries())
        presets.push_back(as_source(entry->example));
    for (const Entry* entry : preset::effect_entries()) presets.push_back(on_card(entry->example));
    return presets;
}

/// Each distinct fragment shader, with its vertex shader.
std::map<std::string, std::string> every_program() {
    std::map<std::string, std::string> programs;
    for (const std::string& text : every_preset()) {
        preset::Composition composition = compose(text);
        composition.picture = render::add_yuv420(composition.scene.graph, composition.picture);
        for (const graph::Fusing fusing : {graph::Fusing::On, graph::Fusing::Off}) {
            for (const graph::Plan& plan : jobs::plan_clip(composition, fusing)) {
                for (const graph::Pass& step : plan.passes) programs[step.fragment] = step.vertex;
            }
        }
    }
    programs.erase("");
    return programs;
}

}  // namespace

TEST_CASE_METHOD(ExampleFiles, "every source's example shows something") {
    for (const Entry* entry : preset::source_entries()) {
        CAPTURE(entry->name);
        const std::vector<Pixels> frames = render_all(as_source(entry->example), small());
        CHECK_FALSE(std::ranges::all_of(frames, is_blank));
    }
}

TEST_CASE_METHOD(ExampleFiles, "every effect's example changes the picture, fused or not") {
    const std::vector<Pixels> plain = render_all(on_card(""), small());
    for (const Entry* entry : preset::effect_entries()) {
        if (is_audio(*entry)) continue;
        CAPTURE(entry->name);
        const std::string preset = on_card(entry->example);
        const std::vector<Pixels> frames = render_all(preset, small());
        const auto changed = std::ranges::mismatch(frames, plain, [](const auto& a, const auto& b) {
                                 return MatchesImage(b, {.worst = 4 * kStep}).match(a);
                             }).in1;
        REQUIRE(changed != frames.end());

        // Separate passes resample across a warp, so there the effect's formula is the reference.
        const FrameIndex frame = changed - frames.begin();
        if (has_warp(preset, frame)) continue;
        Flags unfused = small();
        unfused.no_fuse = true;
        CHECK_THAT(render(preset, frame, unfused), MatchesImage(*changed, {.worst = 4 * kStep}));
    }
}

TEST_CASE_METHOD(ExampleFiles, "every effect takes a tiny picture of an odd size") {
    for (const Entry* entry : preset::effect_entries()) {
        for (const Size size : {Size{1, 1}, Size{7, 3}}) {
            CAPTURE(entry->name, size);
            const Size drawn = render_effect(entry->example, translucent_confetti(size), 60).size();
            CHECK(drawn == (reshapes(*entry) ? scene::smaller(drawn, size) : size));
        }
    }
}

TEST_CASE("every built-in preset takes a tiny picture, and draws at a tiny size") {
    const Scratch scratch;
    for (const Size size : {Size{1, 1}, Size{7, 3}}) {
        translucent_confetti(size).save_png("tiny.png");
        for (const std::string& name : preset::builtin_names()) {
            CAPTURE(name, size);
            CHECK(render(name, 1, {.input = "tiny.png", .size = to_string(size)}).size() == size);
        }
    }
}

TEST_CASE("every built-in preset shows something, and a single frame matches the full render") {
    const Flags flags{.size = "128x", .sets = {"fps=2"}};
    for (const std::string& name : preset::builtin_names()) {
        CAPTURE(name);
        const std::vector<Pixels> frames = render_all(name, flags);
        const FrameIndex late = std::ssize(frames) * 2 / 3;
        CHECK_FALSE(is_blank(frames.at(late)));
        CHECK(render(name, late, flags) == frames.at(late));
    }
}

TEST_CASE("every assembled shader links", "[assembled]") {
    // scripts/lint sets a folder, and checks the shaders written there with a stricter compiler.
    const char* folder = std::getenv("RETROFX_SHADER_DIR");
    const std::filesystem::path saved = folder != nullptr ? std::filesystem::absolute(folder) : "";
    const ExampleFiles files;
    shared_context();

    std::set<std::string> written;
    const auto save = [&](const std::string& code, const char* extension) {
        if (saved.empty() || !written.insert(code).second) return;
        write_file(saved / (std::to_string(written.size()) + extension), code);
    };
    const std::map<std::string, std::string> programs = every_program();
    CHECK(programs.size() > effects::effect_catalog().size());
    for (const auto& program : programs) {
        save(program.first, ".frag");
        save(program.second, ".vert");
        CHECK_NOTHROW(gl::Program(program.second, program.first));
    }
}

}  // namespace retrofx::test
