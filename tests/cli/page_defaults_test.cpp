#include <string>
#include <vector>

#include <fmt/core.h>

#include "io/pending_file.h"
#include "json/parse.h"
#include "json/write.h"
#include "program.h"

namespace retrofx::test {
namespace {

/// A wide, low capture at 60 fps. Each frame's red is four times its number.
void make_capture(int frames) {
    write_file("capture.json",
               fmt::format(R"({{"source": {{"type": "color", "color": ["4 * frame / 255", 0, 0]}},
                                "size": [1920, 32], "fps": 60, "duration": {}}})",
                           frames / 60.0));
    succeed("render capture.json -o in.mkv");
}

std::vector<int> capture_frames_in(const std::string& file) {
    std::vector<int> numbers;
    for (const unsigned char red :
         ffmpeg("-i " + file +
                " -vf format=gbrp,extractplanes=r,crop=1:1 -fps_mode passthrough -f rawvideo -")) {
        numbers.push_back((red + 2) / 4);
    }
    return numbers;
}

json::Value render_report(const std::string& arguments) {
    return json::parse(succeed("render " + arguments + " --report -"), {"report", {}});
}

/// Each output as "WxH frames".
std::vector<std::string> shapes_written(const std::string& arguments) {
    const json::Value report = render_report(arguments);
    std::vector<std::string> shapes;
    for (const json::Value& output : report.find("outputs")->items()) {
        const json::Array& size = output.find("size")->items();
        shapes.push_back(fmt::format("{}x{} {}", size[0].number(), size[1].number(),
                                     output.find("frames")->number()));
    }
    return shapes;
}

using Shapes = std::vector<std::string>;

}  // namespace

TEST_CASE("only GIF and WebP take a page's size and rate, and say so") {
    const Scratch scratch;
    make_capture(8);
    CHECK(shapes_written("none -i in.mkv -o a.gif -o a.mp4 -o a.webp -o a.apng") ==
          Shapes{"960x16 4", "1920x32 8", "960x16 4", "1920x32 8"});

    const json::Value report = render_report("none -i in.mkv -o a.gif -o a.mp4");
    const json::Array& outputs = report.find("outputs")->items();
    CHECK_THAT(json::to_line(*outputs[0].find("choices")), has("--size") && has("--fps"));
    CHECK(outputs[1].find("choices")->items().empty());
    CHECK(report.find("choices")->items().empty());

    CHECK_THAT(retrofx("render none -i in.mkv --set size=auto -o a.gif").err,
               has("960x16 for a page") && has("--fps overrides it") && !has("size 1920x32"));
}

TEST_CASE("a size or rate that was asked for is kept in a GIF") {
    const Scratch scratch;
    make_capture(6);
    CHECK(shapes_written("none -i in.mkv --size 1920x -o a.gif") == Shapes{"1920x32 3"});
    CHECK(shapes_written("none -i in.mkv --size auto -o a.gif") == Shapes{"1920x32 3"});
    CHECK(shapes_written("none -i in.mkv --fps 50 -o a.gif") == Shapes{"960x16 5"});
    write_file("p.json", R"({"source": "in.mkv", "size": {"min_height": 16}, "fps": 60})");
    CHECK(shapes_written("p.json -o a.webp") == Shapes{"1920x32 6"});
    CHECK(shapes_written("capture.json -o a.webp") == Shapes{"1920x32 6"});
}

TEST_CASE("a timeline of video is footage, and an animated image or a still WebP is not") {
    const Scratch scratch;
    make_capture(6);
    write_file("p.json", R"({"source": {"type": "timeline", "clips": [{"source": "in.mkv"}]}})");
    CHECK(shapes_written("p.json -o a.gif") == Shapes{"960x16 3"});

    succeed("render none -i in.mkv --size 1920x --fps 50 -o in.gif -o in.png");
    CHECK(shapes_written("none -i in.gif -o a.gif") == Shapes{"1920x32 5"});
    CHECK(shapes_written("none -i in.gif --set size=auto -o a.gif") == Shapes{"960x16 5"});
    CHECK(shapes_written("none -i in.png --set size=auto --duration 0.1 -o a.gif -o a.webp") ==
          Shapes{"960x16 1", "1920x32 1"});
}

TEST_CASE("a page's rate keeps every second frame, the length and the hold") {
    const Scratch scratch;
    make_capture(13);
    const json::Value report = render_report("none -i in.mkv --set output.hold=1 -o a.gif");
    const json::Value& output = report.find("outputs")->items()[0];
    CHECK(capture_frames_in("a.gif") == std::vector{0, 2, 4, 6, 8, 10});
    CHECK(output.find("duration")->number() == Approx(13 / 60.0).margin(0.005));
    CHECK(output.find("hold")->number() == 1);

    succeed("render none -i in.mkv --frames 3:8 -o a.gif");
    CHECK(capture_frames_in("a.gif") == std::vector{4, 6});
    succeed("render none -i in.mkv --frames 3:4 -o a.gif");
    CHECK(capture_frames_in("a.gif") == std::vector{3});
}

TEST_CASE("a cap starts from the page's size and rate, and counts GIF's own limit") {
    const Scratch scratch;
    make_capture(12);
    succeed("render none -i in.mkv -o plain.gif");
    CHECK_THAT(retrofx("render none -i in.mkv --for itch -o a.gif").err, has("nothing lowered"));
    CHECK(read_file("a.gif") == read_file("plain.gif"));
    CHECK_THAT(retrofx("render none -i in.mkv --fps 60 --for itch -o a.gif").err,
               has("60 to 50 frames a second (GIF's limit)"));
}

TEST_CASE("a batch reports an output's choices, even when it is up to date") {
    const Scratch scratch;
    make_capture(4);
    write_file("m.json", R"({"jobs": [{"preset": "none", "input": "in.mkv", "output": "a.gif"}]})");
    for (const char* status : {"rendered", "skipped"}) {
        const json::Value report = json::parse(succeed("batch m.json --report -"), {"report", {}});
        const json::Value& job = report.find("jobs")->items()[0];
        CHECK(job.find("status")->text() == status);
        CHECK_THAT(json::to_line(job), has("960x16 for a page") && has("--fps"));
    }
}

}  // namespace retrofx::test
