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
#include "json/parse.h"
#include "json/write.h"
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

std::string on_card(const std::string& effects) {
    return chain(R"({"type": "test_card"})", effects);
}

std::vector<Pixels> render_all(const std::string& preset, const Flags& flags) {
    return render_clip(preset, {0, compose(preset, flags).frame_count}, flags);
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

bool reshapes(const Entry& effect) {
    const effects::EffectSpec* spec = effects::find_in(effects::effect_catalog(), effect.name);
    return spec != nullptr && spec->reshape;
}

/// Drives an example's numbers to the ends of their ranges. Animatable ones are animated, so that
/// one shader covers every case: all are at their minimum in second 0 and their maximum in second
/// 1, then each visits both ends while the rest stay in between.
struct RangeEnds {
    RangeEnds(const Entry& entry, bool constants_are_most) : is_most(constants_are_most) {
        json::Value example = json::parse(entry.example, {entry.name});
        stretch(entry.params, example);
        text = json::to_line(example);
    }

    void stretch(const param::Table& table, json::Value& object) {
        for (const param::Spec& spec : table) {
            json::Value* given = object.find(spec.name);
            if (spec.kind == param::Kind::Object && given != nullptr) stretch(spec.members, *given);
            if (spec.kind != param::Kind::Number && spec.kind != param::Kind::Integer) continue;
            object.set(spec.name, spec.freedom == param::Depends::OnTime
                                      ? keys_for(spec)
                                      : json::Value(is_most ? spec.max : spec.min));
        }
    }

    json::Value keys_for(const param::Spec& spec) {
        const double between = std::floor((spec.min + spec.max) / 2) > spec.min
                                   ? std::floor((spec.min + spec.max) / 2)
                                   : spec.max;
        json::Array keys;
        const auto add = [&](int second, double value) {
            keys.emplace_back(json::Array{second, value});
        };
        add(0, spec.min);
        add(1, spec.max);
        for (int second = 2; second < seconds; ++second) add(second, between);
        add(seconds++, spec.min);
        add(seconds++, spec.max);
        add(seconds, between);
        return json::Object{{"keys", keys}};
    }

    bool is_most;
    int seconds = 2;
    std::string text;
};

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

TEST_CASE_METHOD(ExampleFiles, "every number renders at both ends of its range") {
    const auto check = [](const Entry& entry, const auto& as_preset) {
        std::set<std::string> done;
        for (const bool is_most : {false, true}) {
            const RangeEnds ends(entry, is_most);
            if (!done.insert(ends.text).second) continue;
            CAPTURE(ends.text);
            const Flags flags{
                .sets = {"size=24x18", "fps=1", "duration=" + std::to_string(ends.seconds)}};
            CHECK_NOTHROW(render_all(as_preset(ends.text), flags));
        }
    };
    for (const Entry* entry : preset::source_entries()) {
        check(*entry, as_source);
    }
    for (const Entry* entry : preset::effect_entries()) {
        if (!reshapes(*entry)) check(*entry, on_card);
    }
}

// These keys rule each other out, so each goes to its ends alone.
TEST_CASE(
    "every number that reshapes a picture renders at its limits, or reports an empty result") {
    for (const Entry* entry : preset::effect_entries()) {
        if (!reshapes(*entry)) continue;
        for (const param::Spec& spec : entry->params) {
            if (spec.kind != param::Kind::Number && spec.kind != param::Kind::Integer) continue;
            for (const double end : {spec.min, spec.max}) {
                const std::string effect =
                    json::to_line(json::Object{{"type", entry->name}, {spec.name, end}});
                CAPTURE(effect);
                try {
                    const Pixels drawn = render(on_card(effect), 0, small());
                    CHECK(drawn.size().area() > 0);
                } catch (const InputError& error) {
                    CHECK_THAT(error.what(), has("leaves nothing"));
                }
            }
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
