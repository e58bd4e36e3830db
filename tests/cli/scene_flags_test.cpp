#include <string>

#include "io/pending_file.h"
#include "program.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "--caption draws its text as typed, as does a manifest's key") {
    write_file("plain.json",
               R"({"source": {"type": "color", "color": "navy"}, "size": "320x180"})");
    write_file("keyed.json", R"({"source": {"type": "color", "color": "navy"}, "size": "320x180",
                                 "caption": "-5 [a,b] $${hp}"})");
    write_file("jobs.json", R"({"jobs": [{"preset": "plain.json", "output": "job.png",
                                          "caption": "-5 [a,b] ${hp}", "loop": true}]})");
    succeed("render plain.json --caption '-5 [a,b] ${hp}' -o flag.png");
    succeed("render keyed.json -o keyed.png");
    succeed("render keyed.json --caption '' -o removed.png");
    succeed("render plain.json -o plain.png");
    succeed("batch jobs.json");
    const auto pixels = [](const std::string& name) {
        return ffmpeg("-i " + name + ".png -f rawvideo -pix_fmt rgb24 -");
    };
    CHECK((pixels("flag") != pixels("plain")));
    CHECK((pixels("flag") == pixels("keyed")));
    CHECK((pixels("flag") == pixels("job")));
    CHECK((pixels("removed") == pixels("plain")));
}

TEST_CASE("--loop takes every form of the key") {
    const std::string plan = "plan none -i builtin:harbor.mp4 --trim 0:2 --fps 10 --loop ";
    CHECK_THAT(succeed(plan + "true"), has(" 20 frames"));
    CHECK_THAT(succeed(plan + "false --set loop=bounce"), has(" 20 frames"));
    CHECK_THAT(succeed(plan + "fade"), has(" 15 frames"));
    CHECK_THAT(succeed(plan + R"('{"fade": 1}')"), has(" 10 frames"));
    CHECK_THAT(succeed(plan + "bounce"), has(" 38 frames"));
    check_failure(retrofx(plan + "yes"), 2, "--loop");
}

}  // namespace retrofx::test
