#include <filesystem>

#include "io/pending_file.h"
#include "json/parse.h"
#include "program.h"

namespace retrofx::test {
namespace {

const std::filesystem::path kRoot = RETROFX_SOURCE_DIR;

Finished without_driver(const std::string& arguments) {
    return run(std::string("__EGL_VENDOR_LIBRARY_FILENAMES=absent ") + kProgram + arguments);
}

std::vector<std::string> listed(const std::string& topic) {
    const json::Value list = json::parse(succeed("list " + topic + " --json"), {topic, {}});
    std::vector<std::string> names;
    for (const json::Value& item : list.items()) names.push_back(item.find("name")->text());
    REQUIRE_FALSE(names.empty());
    return names;
}

TEST_CASE("a wrong command exits with 2, says what to try, and writes nothing") {
    const Scratch scratch;
    const std::pair<const char*, const char*> mistakes[] = {
        {"", "Examples:"},
        {"rendr demo", R"(did you mean "render"?)"},
        {"render demo", "--output is required"},
        {"render demo -o a.png --sise 8x8", R"(did you mean "--size"?)"},
        {"render demo -o a.png b.png", "one argument too many"},
        {"render demo -o a.wmv", R"(".mp4")"},
        {"render demo -o a.png -o ./a.png", "as an output twice"},
        {"render demo -o - --report -", "as an output twice"},
        {"render demo -o a.png --report ''", "--report needs"},
        {"render demo -o a.gif --at 1", "no output is one"},
        {"render demo -o a.png --duration 1 --at 1", "--duration makes it longer"},
        {"render demo -o a.gif --frames 3:3", "is empty"},
        {"render demo -o a.gif --frames 1.5:3", "two whole numbers"},
        {"render demo -o a.gif --fps 5 --duration 1 --frames 5:", "the last frame is 4"},
        {"render demo -o a.gif -i absent.mp4", "absent.mp4"},
        {"render demo -o a.gif --device 99", "there is no device"},
        {"list efects", R"(did you mean "effects"?)"},
        {"render vhs --set wear=1 -o a.png", R"(did you mean "vars.wear"?)"},
        {"describe blom", R"(did you mean "bloom"?)"},
    };
    for (const auto& [arguments, message] : mistakes) {
        CAPTURE(arguments);
        check_failure(retrofx(arguments), 2, message);
    }
    CHECK(list_folder().empty());
}

TEST_CASE("help shows examples, however it is asked for") {
    CHECK_THAT(succeed("--help"), has("retrofx render demo"));
    CHECK_THAT(succeed("describe tv"), has(R"(// Or "pal".)"));
    CHECK_THAT(succeed("help render"), has("--frames"));
    CHECK_THAT(succeed("--version"), has("retrofx "));
}

TEST_CASE("validate needs no driver, and goes on after a wrong preset") {
    const Scratch scratch;
    write_file("late.json", R"json({"effects": [{"type": "bloom", "mix": "1 / (t - 2)"}]})json");
    CHECK(without_driver("validate demo none").status == 0);

    const Finished finished = without_driver("validate late.json demo");
    check_failure(finished, 2, "late.json:1:39: ");
    CHECK_THAT(finished.err, has("at t = 2") && has("demo: valid"));
}

TEST_CASE("without a driver, render names the packages to install") {
    const Scratch scratch;
    check_failure(without_driver("render demo -o a.png"), 1, "libgl1-mesa-dri");
    CHECK(list_folder().empty());
}

TEST_CASE("new copies a preset that plans like the original, and replaces no file") {
    const Scratch scratch;
    succeed("new demo -o mine.json");
    CHECK(read_file("mine.json") == read_file(kRoot / "presets/demo.json"));
    CHECK(succeed("plan mine.json") == succeed("plan demo"));
    CHECK(succeed("plan demo --no-fuse").size() > succeed("plan demo").size());
    check_failure(retrofx("new none -o mine.json"), 2, "exists already");
}

TEST_CASE("describe gives an effect's keys and a preset's vars") {
    CHECK_THAT(succeed("describe bloom"), has("threshold") && has("from 0 to 1; default"));
    CHECK_THAT(succeed("describe demo"), has("glow") && has("retrofx render demo"));
}

TEST_CASE("the schema knows every effect and source") {
    const std::string schema = succeed("schema");
    CHECK(json::parse(schema, {"schema", {}}).find("properties")->find("effects") != nullptr);
    for (const char* topic : {"effects", "sources"}) {
        for (const std::string& name : listed(topic)) CHECK_THAT(schema, has('"' + name + '"'));
    }
}

}  // namespace
}  // namespace retrofx::test
