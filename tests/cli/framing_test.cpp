#include <string>

#include "io/pending_file.h"
#include "json/parse.h"
#include "json/write.h"
#include "program.h"

namespace retrofx::test {
namespace {

/// Art of 64x48 random cells that change in every frame, and a preset that only shows its source.
struct Capture : Scratch {
    Capture() {
        ffmpeg(
            "-f lavfi -i 'color=s=64x48:r=10,format=gray,geq=40+random(1)*190' -frames:v 6 "
            "-c:v ffv1 art.mkv");
        write_file("p.json", R"({"source": "art.mkv"})");
    }

    static void record(const std::string& filters, const std::string& output) {
        ffmpeg("-y -i art.mkv -vf '" + filters + "' " + output);
    }

    /// The frames that a render gives, as raw grey bytes.
    static std::string shown(const std::string& flags) {
        succeed("render p.json " + flags + " -o out.y4m");
        return ffmpeg("-i out.y4m -f rawvideo -pix_fmt gray -");
    }

    static std::string chosen(const std::string& key, const std::string& flags) {
        succeed("render p.json " + flags + " --at 0 -o out.png --report report.json");
        const json::Value report = json::parse(read_file("report.json"), {"report", {}});
        for (const json::Value& choice : report.find("choices")->items()) {
            if (choice.find("key")->text() == key) return json::to_line(*choice.find("value"));
        }
        return "no choice";
    }
};

constexpr const char* kBoxed = "scale=256:192:flags=neighbor,pad=320:200:40:6";

TEST_CASE_METHOD(Capture, "an automatic crop and grid give back the art, from any kind of file") {
    const std::string kind = GENERATE("in.mkv", "in%d.png");
    record(kBoxed, kind == "in.mkv" ? "-c:v ffv1 in.mkv" : kind);
    const std::string flags = " --fps 10 --size 64x48";
    CHECK(shown("-i " + kind + " --crop auto --grid auto" + flags) == shown(flags));
}

TEST_CASE_METHOD(Capture, "the report states the crop, the grid and the size that were chosen") {
    const std::string output = GENERATE("-pix_fmt yuv420p in.mp4", "-frames:v 1 -q:v 3 in.jpg");
    record(kBoxed, output);
    const std::string input = "-i " + output.substr(output.size() - 6);
    CHECK(chosen("crop", input + " --crop auto") == "[40, 6, 256, 192]");
    CHECK(chosen("grid", input + " --grid auto") == "[64, 48]");
    CHECK(chosen("grid", input + " --crop 56,14,200,160 --grid auto") == "[50, 40]");
    CHECK(chosen("size", input + " --crop auto --grid auto --size auto") == "[1408, 1056]");
    CHECK(chosen("grid", input + " --grid none") == "no choice");
    CHECK(chosen("grid", "--grid auto") == "null");
}

TEST_CASE_METHOD(Capture, "a crop and a grid count upright, stored pixels") {
    record(std::string(kBoxed) + ",setsar=2", "wide.mp4");
    CHECK(chosen("crop", "-i wide.mp4 --crop auto") == "[40, 6, 256, 192]");
    CHECK(chosen("size", "-i wide.mp4 --crop auto --grid auto --size auto") == "[1920, 720]");

    record(kBoxed, "level.mp4");
    const bool has_new_flag =
        run("ffmpeg -h full").out.find("display_rotation") != std::string::npos;
    ffmpeg(has_new_flag ? "-display_rotation 90 -i level.mp4 -c copy turned.mp4"
                        : "-i level.mp4 -c copy -metadata:s:v rotate=90 turned.mp4");
    CHECK(chosen("crop", "-i turned.mp4 --crop auto") == "[6, 24, 192, 256]");
    CHECK(chosen("grid", "-i turned.mp4 --grid auto") == "[48, 64]");
}

TEST_CASE_METHOD(Capture, "a crop is the same in pixels, in percentages and in a manifest") {
    record("crop=32:24:16:12", "-c:v ffv1 middle.mkv");
    const std::string middle = shown("-i middle.mkv");
    CHECK(shown("--crop 16,12,32,24") == middle);
    CHECK(shown("--crop 25%,25%,50%,50%") == middle);
    CHECK(shown("--crop none") == shown(""));

    write_file("jobs.json", R"({"jobs": [{"preset": "p.json", "output": "job.y4m",
                                          "crop": [16, "25%", 32, 24], "grid": [32, 24]}]})");
    succeed("batch jobs.json");
    CHECK(ffmpeg("-i job.y4m -f rawvideo -pix_fmt gray -") == middle);

    record("crop=33:24", "-frames:v 1 odd.png");
    CHECK_THAT(succeed("plan p.json -i odd.png --crop 50%,0,50%,100%"), has("16x24"));
}

TEST_CASE_METHOD(Capture, "a bad crop or grid says what is allowed") {
    const auto fails = [](const std::string& flags, const std::string& message) {
        const Finished finished = retrofx("plan p.json " + flags);
        CHECK(finished.status != 0);
        CHECK_THAT(finished.err, has(message));
    };
    fails("--crop 1,2,3", R"("X,Y,W,H", "auto" or "none")");
    fails("--crop 0,0,1.5,4", "whole pixels");
    fails("--crop 0,0,0,4", "height from 1");
    fails("--crop 60,0,8,8", "outside the input, which is 64x48");
    fails("--grid automatic", R"("auto")");
    fails("--crop 0,0,8,8 --grid 9x8", "finer than the picture, which is 8x8");
    fails(R"(--set 'source={"type": "color"}' --crop auto)",
          "needs an image, a video, a sequence or a sprite sheet");
}

TEST_CASE_METHOD(Capture, "a grid that the footage contradicts gets a warning") {
    const auto warnings = [](const std::string& flags) {
        return retrofx("render p.json -i in.mp4 --at 0 -o out.png " + flags).err;
    };
    record("scale=256:192:flags=neighbor", "in.mp4");
    CHECK_THAT(warnings("--grid 80x60"), has("a grid of 64x48; use --grid auto"));
    CHECK_THAT(warnings("--grid 64x48"), !has("does not match"));
    record(kBoxed, "in.mp4");
    CHECK_THAT(warnings("--grid 64x48"), has("over the black bars too; add --crop auto"));
    CHECK_THAT(warnings("--grid 80x60"), has("use --crop auto --grid auto"));
    CHECK_THAT(warnings("--grid 64x48 --crop auto"), !has("warning"));
}

TEST_CASE_METHOD(Capture, "the frames that a render picks do not change what is found") {
    // The last frames are black, so they would give no crop and no grid on their own.
    record(std::string(kBoxed) + ",drawbox=t=fill:c=black:enable=gte(n\\,4)", "-c:v ffv1 in.mkv");
    const std::string flags = "-i in.mkv --crop auto --grid auto";
    const std::string whole = shown(flags);
    CHECK(shown(flags + " --frames 0:4") + shown(flags + " --frames 4:6") == whole);
}

TEST_CASE_METHOD(Capture, "black, tiny and one-frame footage is shown whole") {
    const std::string filters = GENERATE("geq=0", "scale=1:1", "trim=end_frame=1");
    record(filters, "-c:v ffv1 in.mkv");
    CHECK(shown("-i in.mkv --crop auto --grid auto") == shown("-i in.mkv"));
}

}  // namespace
}  // namespace retrofx::test
