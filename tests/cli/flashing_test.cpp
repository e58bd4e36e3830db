#include "cli/program.h"
#include "io/pending_file.h"

namespace retrofx::test {
namespace {

/// Three seconds of black, which turn white while `is_lit` holds.
struct Lamp : Scratch {
    static std::string warnings(const std::string& is_lit, const std::string& flags) {
        write_file("lamp.json", R"({"size": "64x48", "fps": 20, "duration": 3, "vars": {"lit": ")" +
                                    is_lit + R"("},
            "source": {"type": "color", "color": ["lit", "lit", "lit"]}})");
        const Finished finished = retrofx("render lamp.json -q " + flags);
        REQUIRE(finished.status == 0);
        return finished.err;
    }
};

}  // namespace

TEST_CASE_METHOD(Lamp, "a strobe is written, with one warning that gives its times") {
    const std::string strobe = "frame >= 20 && frame < 40 && frame % 4 < 2";
    const std::string said = warnings(strobe, "-o a.mp4 -o b.mkv --report report.json");
    CHECK_THAT(said, has("from 1.00 to 1.95 s"));
    CHECK(said.find("WCAG") == said.rfind("WCAG"));
    CHECK_THAT(run("cat report.json").out, has("from 1.00 to 1.95 s"));
    CHECK(std::filesystem::exists("a.mp4"));

    CHECK_THAT(warnings(strobe, "-o a.mp4 --frames 10:50"), has("from 1.00 to 1.95 s"));
    CHECK(warnings(strobe, "-o a.mp4 --frames 0:26").empty());
}

TEST_CASE_METHOD(Lamp, "flashes on both sides of the end add up only where the clip repeats") {
    const std::string split = "(frame < 8 || frame >= 52) && frame % 4 == 1";
    CHECK(warnings(split, "-o a.mp4").empty());
    CHECK_THAT(warnings(split, "-o a.mp4 --set loop=true"), has("WCAG"));
    CHECK_THAT(warnings(split, "-o a.gif"), has("WCAG"));
    CHECK(warnings(split, "-o a.gif --set output.plays=1").empty());
    CHECK(warnings(split, "-o a.gif --set output.hold=1").empty());
}

}  // namespace retrofx::test
