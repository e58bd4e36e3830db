// Streams and casts as inputs, and the outputs for Godot.

#include "io/pending_file.h"
#include "media/read/image/still.h"
#include "program.h"
#include "support/render/scene.h"

namespace retrofx::test {

TEST_CASE_METHOD(
    Scratch,
    "a stream on standard input renders as its file does, and only the command line reads it") {
    ffmpeg("-f lavfi -i testsrc2=s=64x48:r=10:d=1 -f lavfi -i sine=d=1 in.mp4");
    succeed("render vhs -i in.mp4 -o file.mkv");
    CHECK(run(std::string("cat in.mp4 | ") + kProgram + "render vhs -i - --root . -o piped.mkv")
              .status == 0);
    CHECK((read_file("piped.mkv") == read_file("file.mkv")));

    for (const std::string path : {"-", "<stdin>"}) {
        write_file("preset.json", R"({"source": ")" + path + "\"}");
        write_file("jobs.json", R"({"jobs": [{"preset": "none", "input": ")" + path +
                                    R"(", "output": "a.png"}]})");
        check_failure(retrofx("render preset.json -o a.png < in.mp4"), 2, "cannot read");
        CHECK(retrofx("batch jobs.json < in.mp4").status != 0);
    }
    CHECK_FALSE(std::filesystem::exists("a.png"));
    check_failure(retrofx("render none -i - -o a.png < /dev/null"), 2, "it is empty");
}

TEST_CASE_METHOD(Scratch, "standard input is not replaced, and its images are not dropped") {
    const std::string image = GENERATE("a.png", "a.jpg");
    ffmpeg("-f lavfi -i testsrc2=s=64x48 -frames:v 1 " + image);
    const std::string bytes = read_file(image);
    succeed("render crt -i - -o b.png < " + image);
    check_failure(retrofx("render crt -i - -o b.png < b.png"), 2, "would replace the input");
    write_file("stream", bytes + bytes);
    check_failure(retrofx("render none -i - -o c.mp4 < stream"), 2, "a stream of images");
}

TEST_CASE_METHOD(Scratch, "--root does not silently hide a GameMaker shader's vertex shader") {
    write_file("a.fsh", "void main() { gl_FragColor = vec4(1.0); }");
    std::filesystem::create_directory("inside");
    check_failure(retrofx("render a.fsh --root inside -o inside/a.png"), 2,
                  R"("a.vsh": it leads outside)");
}

TEST_CASE_METHOD(Scratch, "a layout for video takes a map or a cast as its input") {
    confetti({8, 8}).save_png("a.png");
    write_file("a.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer><image source="a.png"/></imagelayer></map>)");
    write_file("a.cast", "{\"version\": 2, \"width\": 20, \"height\": 4}\n[4, \"o\", \"hi\"]\n");
    for (const std::string input : {"a.tmx", "a.cast"}) {
        succeed("render teaser --size 64x --at 7 -o out.png -i " + input);
        check_failure(retrofx("inspect " + input), 2, "can be inspected");
        check_failure(retrofx("render -o out.png " + input), 2, "render none -i");
    }
}

TEST_CASE_METHOD(Scratch, "a sheet made from an animation has that animation's frames") {
    confetti({12, 4}).save_png("in.png");
    write_file("in.json", R"({"meta": {"image": "in.png"}, "frames": [
        {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 50},
        {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 500},
        {"frame": {"x": 8, "y": 0, "w": 4, "h": 4}, "duration": 130}]})");
    succeed("render none -i in.json -o out.json");
    CHECK(run("jq -c '[.frames[].duration]' out.json").out == "[50,500,130]\n");
    CHECK(render_all(R"({"source": "out.json"})", {}) ==
          render_all(R"({"source": "in.json"})", {}));
}

TEST_CASE_METHOD(Scratch, "a cast is an input, and the terminal preset keeps its colours for it") {
    write_file("demo",
               "{\"version\": 2, \"width\": 20, \"height\": 4}\n[0.1, \"o\", \"hello "
               "\\ue0a0\\ue0a2\\ue0c0\"]\n");
    const std::string source = R"({"source": {"type": "terminal", "cast": "demo"}})";
    CHECK(render("none", 9, {.input = "demo"}) == render(source, 9));
    CHECK(warnings_for(source).empty());
    const auto mean = [](const std::string& color) {
        return render("terminal", 9,
                      {.input = "demo", .size = "320x", .sets = {"vars.color=" + color}})
            .mean();
    };
    CHECK(mean("red").r > mean("blue").r);
    succeed("render crt -i demo --at 0.5 -o a.png");
}

TEST_CASE_METHOD(Scratch,
                 "an OGV has BT.601 colours, and keeps the frames in which nothing moves") {
    // The larger size needs more than one run to skip its superblocks.
    const std::string size = GENERATE("34x22", "2400x1600");
    write_file(
        "a.json",
        R"({"source": {"type": "color", "color": "#20e040"}, "fps": 5, "duration": 1, "size": ")" +
            size + "\"}");
    succeed("render a.json -o a.ogv");
    const std::string pixels = ffmpeg(
        "-xerror -i a.ogv -vf scale=1:1:in_color_matrix=bt601 -vsync 0 -f rawvideo -pix_fmt rgb24 "
        "-");
    REQUIRE(pixels.size() == 15);
    const std::array<int, 3> expected{0x20, 0xe0, 0x40};
    for (std::size_t i = 0; i < pixels.size(); ++i)
        CHECK(std::abs(static_cast<std::uint8_t>(pixels[i]) - expected.at(i % 3)) <= 3);
}

TEST_CASE_METHOD(Scratch,
                 "a SpriteFrames resource places each frame, and replaces only its own kind") {
    const std::string command =
        "render none -i builtin:harbor.mp4 --size 32x20 --fps 10 --duration 0.4 -o ";
    succeed(command + "sheet.json");
    succeed(command + "'a \"b\".tres'");
    const std::string resource = read_file("a \"b\".tres");
    CHECK_THAT(resource, has(R"(path="a \"b\".png")"));
    CHECK_THAT(
        resource,
        has("id=\"AtlasTexture_3\"]\natlas = ExtResource(\"1\")\nregion = Rect2(32, 20, 32, 20)"));
    CHECK_THAT(resource, has("\"speed\": 10.0"));
    CHECK_THAT(Pixels(media::read_still("a \"b\".png")).cropped({32, 20}, {32, 20}),
               MatchesImage(render(R"({"source": "sheet.json"})", 3)));

    succeed(command + "'a \"b\".tres'");
    write_file("mine.tres", "[gd_resource type=\"SpriteFrames\" format=3]\n");
    CHECK(retrofx(command + "mine.tres").status == 2);
    check_failure(retrofx(command + "sheet.tres"), 2, R"(would replace "sheet.png")");
}

}  // namespace retrofx::test
