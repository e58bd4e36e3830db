#include <filesystem>
#include <string>

#include "program.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "new writes --set into a copy that renders the same from any folder") {
    ffmpeg("-f lavfi -i testsrc=s=32x24 -frames:v 1 shot.png");
    std::filesystem::create_directory("looks");
    const std::string sets =
        " --set vars.curve=0.2 --set source.path=shot.png --set vignette.enabled=false"
        " --set description=true";
    succeed("new crt -o looks/mine.json" + sets);
    const std::string copy = read_file("looks/mine.json");
    CHECK_THAT(copy, has(R"("curve": 0.2,)") && has(R"("enabled": false)") &&
                         has(R"("description": "true")") && has("// 0 is a flat screen."));
    succeed("render looks/mine.json --size 64x -o a.y4m --duration 0.1");
    succeed("render crt --size 64x -o b.y4m --duration 0.1" + sets);
    CHECK((read_file("a.y4m") == read_file("b.y4m")));
}

TEST_CASE_METHOD(Scratch, "new refuses a --set that it cannot keep, and writes nothing") {
    check_failure(retrofx("new crt --set vars.curv=1 -o a.json"), 2, R"(did you mean "curve"?)");
    check_failure(retrofx("new crt --set crt.mix=7 -o a.json"), 2, "--set crt.mix");
    check_failure(retrofx("new showcase --set vision.mix=1 -o a.json"), 2, "an included preset");
    CHECK(list_folder().empty());
}

}  // namespace retrofx::test
