#include <regex>
#include <string>

#include "cli/program.h"
#include "io/pending_file.h"
#include "json/parse.h"

namespace retrofx::test {
namespace {

TEST_CASE("each way to shorten a clip that a destination advises works") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i color=s=16x12:r=2:d=30 long.mkv");
    // A preset's keys, and where the advised trim starts.
    const auto [keys, start] = GENERATE(table<std::string, std::string>({
        {R"("source": {"type": "timeline", "clips": [{"source": "long.mkv"}]})", "0"},
        {R"("source": {"type": "color"}, "duration": 20)", "0"},
        {R"("source": {"type": "color"}, "duration": 20, "loop": "fade")", "0"},
        {R"("source": {"type": "color"}, "duration": 10, "loop": "bounce")", "0"},
        {R"("source": {"path": "long.mkv", "trim": [5, 25], "speed": 0.5}, "duration": 15)", "5"},
    }));
    CAPTURE(keys);
    // At this rate, 12 s would round up to more than that.
    write_file("p.json", R"({"size": [16, 12], "fps": 1.99, )" + keys + '}');
    const std::string render = "render p.json --size 16x12 --for steam -o a.mp4 --report - ";
    const Finished refused = retrofx(render);
    check_failure(refused, 2, "--trim " + start + ':');
    for (const char* advice : {"--trim [0-9.:]+", "--duration [0-9.]+"}) {
        std::smatch flag;
        REQUIRE(std::regex_search(refused.err, flag, std::regex(advice)));
        const double seconds =
            json::parse(succeed(render + flag.str()), {}).find("duration")->number();
        CHECK(seconds <= 12);
        CHECK(seconds > 10.5);
    }
}

}  // namespace
}  // namespace retrofx::test
