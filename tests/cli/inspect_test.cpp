#include <string>

#include "json/parse.h"
#include "json/write.h"
#include "program.h"

namespace retrofx::test {
namespace {

std::string inspected(const std::string& arguments, const char* field) {
    const json::Value found = json::parse(succeed("inspect --json " + arguments), {"out", {}});
    return json::to_line(*found.find(field));
}

}  // namespace

TEST_CASE_METHOD(Scratch, "inspect describes videos, sequences and stills with no driver") {
    ffmpeg(
        "-f lavfi -i color=s=32x24:r=120:d=1 -f lavfi -i sine=d=1 -map 0 -map 1 -map 1 "
        "-metadata:s:a:1 title=Mic -c:v ffv1 -c:a pcm_s16le black.mkv");
    CHECK(inspected("black.mkv", "size") == "[32, 24]");
    CHECK(inspected("black.mkv", "fps") == "120");
    CHECK(inspected("black.mkv --trim 0.25:0.75", "duration") == "0.5");
    CHECK(inspected("black.mkv", "audio_tracks") ==
          R"([{"number": 1, "title": null}, {"number": 2, "title": "Mic"}])");
    CHECK(inspected("black.mkv", "loop") == "null");

    ffmpeg("-f lavfi -i testsrc=s=32x24 -frames:v 15 shot%d.png");
    CHECK(inspected("shot%d.png", "duration") == "0.5");
    CHECK(inspected("shot1.png", "duration") == "null");

    const Finished plain =
        run(std::string("__EGL_VENDOR_LIBRARY_FILENAMES=absent ") + kProgram + "inspect black.mkv");
    CHECK_THAT(plain.out, has("--audio-track"));
    check_failure(retrofx("inspect absent.mp4"), 2, "absent.mp4");
}

TEST_CASE_METHOD(Scratch, "inspect gives a loop in the file's own seconds") {
    // From 1 s on, a wave scrolls with a period of 2 s.
    ffmpeg(
        "-f lavfi -i 'color=s=640x360:r=8:d=3.5,format=gray,"
        "geq=if(lt(T\\,1)\\,0\\,128+100*sin(X/40+PI*T))' -c:v ffv1 wave.mkv");
    const json::Value loop = json::parse(inspected("wave.mkv --trim 0.5:", "loop"), {"out", {}});
    REQUIRE(loop.is_array());
    CHECK(loop.items()[0].number() >= 1);
    CHECK(loop.items()[1].number() - loop.items()[0].number() == 2);
}

}  // namespace retrofx::test
