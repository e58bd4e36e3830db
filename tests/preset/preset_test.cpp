#include "preset/preset.h"

#include "io/pending_file.h"
#include "preset/composition.h"
#include "preset/document.h"
#include "preset/overrides.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::preset {
namespace {

using param::Setting;
using test::has;

Preset load_text(const std::string& text, Request request = {}) {
    write_file("p.json", text);
    request.preset = "p.json";
    request.lends_source = true;
    return load(request);
}

Preset load_effects(const std::string& effects, const std::vector<std::string>& sets = {}) {
    return load_text(R"({"effects": [)" + effects + "]}", {.sets = sets});
}

const Setting& effect(const Setting& holder, std::size_t index) {
    const Setting* included = holder.find("included");
    return (included != nullptr ? *included : holder)["effects"].items().at(index);
}

double strength(const Setting& effect, double seconds = 0) {
    return effect["strength"].animated().at({.seconds = seconds})[0];
}

constexpr const char* kShade = R"({
    "source": "absent.mp4",
    "vars": {"dark": 0.25},
    "effects": [{"type": "vignette", "id": "edge", "strength": "dark"}]
})";

TEST_CASE("every built-in preset composes without a warning") {
    REQUIRE(builtin_names().size() >= 2);
    for (const std::string& name : builtin_names()) {
        CAPTURE(name);
        CHECK(compose(load({.preset = name, .lends_source = true})).scene.warnings.empty());
    }
}

TEST_CASE("a mistake is named with its place and a suggestion") {
    const test::Scratch scratch;
    const std::pair<const char*, const char*> mistakes[] = {
        {"{\n  \"efects\": []}", R"(did you mean "effects"?)"},
        {"{\n  \"efects\": []}", "p.json:2:3: "},
        {"{\"effects\": [\n{\"type\": \"blom\"}]}", "p.json:2:10: "},
        {R"({"effects": [{"type": "blom"}]})", R"(did you mean "bloom"?)"},
        {R"({"effects": [{"type": "bloom", "raduis": 1}]})", R"(did you mean "radius"?)"},
        {R"({"effects": [{"type": "bloom", "id": "vars"}]})", "cannot be an id"},
        {R"({"effects": [{"type": "bloom", "id": "a"}, {"type": "noise", "id": "a"}]})",
         "p.json:1:68: another effect already has the id"},
        {R"({"effects": [{"type": "preset"}]})", R"(needs either "name")"},
        {R"({"effects": [{"type": "preset", "name": "dem"}]})", R"(did you mean "demo"?)"},
        {R"({"vars": {"2x": 1}})", "p.json:1:11: "},
        {R"({"source": "absent.png"})", "p.json:1:12: "},
        {R"({"new_key": 1, "version": 2})", "needs a newer retrofx"},
        {"[]", "must be an object"},
    };
    for (const auto& [text, message] : mistakes) {
        CAPTURE(text);
        CHECK_THROWS_WITH(load_text(text), has(message));
    }
}

TEST_CASE("a name that lacks its extension, and footage given as the preset, get advice") {
    const test::Scratch scratch;
    write_file("mine.json", "{}");
    write_file("clip.mp4", std::string(8, '\0'));
    CHECK_THROWS_WITH(load({.preset = "mine"}), has(R"(the file "mine.json")"));
    CHECK_THROWS_WITH(load({.preset = "clip.mp4"}), has("give footage after -i"));
    CHECK_THROWS_WITH(load({.preset = "mine.json"}), has("give it one with -i"));
}

TEST_CASE("--set finds an effect by id, by type and by place") {
    const test::Scratch scratch;
    const std::string effects =
        R"({"type": "vignette", "id": "edge"}, {"type": "vignette"}, {"type": "bloom"})";
    const Preset preset = load_effects(
        effects, {"edge.strength=0.125", "effects.1.strength=t / 4", "bloom.enabled=false",
                  R"(bloom.strength={"keys": [[0, 0], [2, 1]]})"});
    CHECK(strength(effect(preset.settings, 0)) == 0.125);
    CHECK(strength(effect(preset.settings, 1), 3) == 0.75);
    CHECK(strength(effect(preset.settings, 2), 1) == 0.5);
    CHECK_FALSE(effect(preset.settings, 2)["enabled"].flag());

    const std::pair<const char*, const char*> mistakes[] = {
        {"vignette.mix=0", "more than one effect"},
        {"egde.mix=0", R"(did you mean "edge"?)"},
        {"edge.strenth=0", R"(did you mean "strength"?)"},
        {"edge.strength=2", "--set edge.strength: "},
        {"effects.3.mix=0", "not an index in a list of 3"},
        {"edge=1", "name one of its keys"},
        {"edge.mix", "PATH=VALUE"},
        {"vars.heat=1", R"(no var "heat")"},
        {R"(edge.mix={"keys": [[0, 1]})", "--set edge.mix:1:17: "},
    };
    for (const auto& [set, message] : mistakes) {
        CAPTURE(set);
        CHECK_THROWS_WITH(load_effects(effects, {set}), has(message));
    }
}

TEST_CASE("text given to --set stays as it was typed") {
    const test::Scratch scratch;
    const std::string text = GENERATE("007", "1.50", "true", "null", "[OK]", "a=b", "{x}", "");
    const Preset preset = load_text(R"({"vars": {"title": "?"}, "description": "${title}"})",
                                    {.sets = {"vars.title=" + text}});
    CHECK(preset.settings["description"].text() == text);
}

TEST_CASE("text given to --set must be UTF-8, unless it names a file") {
    const test::Scratch scratch;
    const auto load = [](const std::string& set) {
        return load_text(R"({"vars": {"title": "?"}, "description": "${title}"})", {.sets = {set}});
    };
    CHECK(load("vars.title=café \ufffd").settings["description"].text() == "café \ufffd");
    for (const std::string text : {"caf\xe9", "\xed\xa0\x80", "[\"\xe9\"]"}) {
        CHECK_THROWS_WITH(load("vars.title=" + text), has("vars.title: this text is not UTF-8"));
    }
    CHECK_THROWS_WITH(load("vars.caf\xe9=1"), has("not UTF-8"));
    write_file("caf\xe9.png", "");
    CHECK_NOTHROW(load("vars.title=caf\xe9.png"));
}

TEST_CASE("an included preset has its own vars, and takes values from its includer's") {
    const test::Scratch scratch;
    write_file("looks/shade.json", kShade);
    const Preset preset = load_text(R"({"vars": {"dark": 0.5}, "effects": [
        {"type": "preset", "path": "looks/shade.json"},
        {"type": "preset", "path": "looks/shade.json", "vars": {"dark": "dark + t"}}]})");
    CHECK(strength(effect(effect(preset.settings, 0), 0)) == 0.25);
    CHECK(strength(effect(effect(preset.settings, 1), 0), 0.25) == 0.75);
    CHECK_THROWS_WITH(
        load_effects(R"({"type": "preset", "path": "looks/shade.json", "vars": {"drak": 1}})"),
        has(R"(did you mean "dark"?)"));
}

TEST_CASE("--set reaches into an included preset, unless it is there twice") {
    const test::Scratch scratch;
    write_file("shade.json", kShade);
    const std::string include = R"({"type": "preset", "path": "shade.json"})";
    const std::string set =
        GENERATE("edge.strength=0.75", "vignette.strength=0.75", "preset.vars.dark=0.75");
    CHECK(strength(effect(effect(load_effects(include, {set}).settings, 0), 0)) == 0.75);
    CHECK_THROWS_WITH(load_effects(include + ',' + include, {set}), has("more than one effect"));
}

TEST_CASE("includes that go round, or multiply, are refused") {
    const test::Scratch scratch;
    write_file("looks/a.json", R"({"effects": [{"type": "preset", "path": "../p.json"}]})");
    CHECK_THROWS_WITH(load_effects(R"({"type": "preset", "path": "looks/a.json"})"),
                      has("includes itself"));

    write_file("0.json", "{}");
    for (int level = 1; level <= 12; ++level) {
        const std::string include =
            R"({"type": "preset", "path": ")" + std::to_string(level - 1) + R"(.json"},)";
        std::string text = R"({"effects": [)";
        write_file(std::to_string(level) + ".json", text.append(include).append(include) + "]}");
    }
    CHECK_THROWS_WITH(load({.preset = "12.json"}), has("more effects than the limit"));
}

TEST_CASE("a var that nothing uses gets a warning") {
    const test::Scratch scratch;
    CHECK(load_text(R"({"vars": {"heat": 1}})").warnings ==
          std::vector<std::string>{R"(p.json:1:19: nothing uses the var "heat")"});
}

TEST_CASE("a path starts from the file that holds it, or from the working folder if it is typed") {
    const test::Scratch scratch;
    test::ffmpeg("-f lavfi -i color=s=8x6 -frames:v 1 a.png");
    write_file("looks/p.json", R"({"source": {"path": "a.png", "filter": "linear"}})");
    test::ffmpeg("-f lavfi -i color=s=4x2 -frames:v 1 looks/a.png");

    CHECK(compose(load({.preset = "looks/p.json"})).size == Size{4, 2});
    CHECK(compose(load({.preset = "looks/p.json", .sets = {"source.path=a.png"}})).size ==
          Size{8, 6});
    const Preset replaced = load({.preset = "looks/p.json", .input = "a.png"});
    CHECK(compose(replaced).size == Size{8, 6});
    CHECK(replaced.settings["source"]["filter"].text() == "linear");
}

TEST_CASE("size, rate and length come from flags, else the preset, else the source") {
    const test::Scratch scratch;
    test::ffmpeg("-f lavfi -i color=s=32x18:r=144:d=1 fast.y4m");

    const Composition bare = compose(load_text("{}"));
    CHECK(bare.size == Size{1280, 720});
    CHECK(bare.frame_count == 120);

    const Composition source = compose(load_text(R"({"source": "fast.y4m"})"));
    CHECK(source.size == Size{32, 18});
    CHECK(source.fps.value() == 48);
    CHECK(source.frame_count == 48);

    const std::string text =
        R"({"source": "fast.y4m", "size": {"min_height": 40}, "fps": 10, "duration": 0.26})";
    const Composition own = compose(load_text(text));
    CHECK(own.size == Size{96, 54});
    CHECK(own.frame_count == 3);

    const Request timed{
        .key_flags = {{"--fps", "fps", "30000/1001"}, {"--duration", "duration", "100"}}};
    const Composition flags =
        compose(load_text(text, timed), scene::SizeRule(from_flag("--size", "x9")));
    CHECK(flags.size == Size{16, 9});
    CHECK(flags.frame_count == 2997);

    const Request trimmed{.trim = "0.5:", .sets = {"source=fast.y4m"}};
    CHECK(compose(load_text("{}", trimmed)).frame_count == 24);
    CHECK_THROWS_WITH(compose(load_text(R"({"duration": 0.01})")), has("less than one frame"));
}

}  // namespace
}  // namespace retrofx::preset
