#include <cstring>
#include <filesystem>

#include "io/pending_file.h"
#include "json/parse.h"
#include "program.h"

namespace retrofx::test {
namespace {

using Names = std::vector<std::string>;

/// Three seconds at 10 frames a second. Frame N is grey 8 N; second S sounds 400 (S + 1) Hz.
void make_clip() {
    ffmpeg(
        "-f lavfi -i 'color=s=32x18:r=10:d=3,format=gbrp,geq=r=8*N:g=8*N:b=8*N' "
        "-f lavfi -i 'aevalsrc=0.5*sin(2*PI*400*(1+floor(t))*t):d=3:s=48000' "
        "-c:v ffv1 -c:a pcm_s16le clip.mkv");
}

/// Which of the clip's frames a file shows, in order.
std::vector<int> frames_in(const std::string& file) {
    std::vector<int> frames;
    const std::string reds =
        ffmpeg("-i " + file + " -vf format=rgb24,extractplanes=r,crop=1:1 -f rawvideo -");
    for (const char red : reds) frames.push_back((static_cast<unsigned char>(red) + 4) / 8);
    return frames;
}

/// The pitch in the tenth of a second from `seconds`, by counting waves. Silence gives 0.
double pitch_at(const std::string& file, double seconds) {
    const std::string bytes =
        ffmpeg("-i " + file + " -ss " + std::to_string(seconds) + " -t 0.1 -ac 1 -f f32le -");
    std::vector<float> samples(bytes.size() / sizeof(float));
    REQUIRE(samples.size() > 4000);
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    int waves = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (samples[i - 1] < 0.1F && samples[i] >= 0.1F) ++waves;
    }
    return 10.0 * waves;
}

Approx hertz(double pitch) {
    return Approx(pitch).margin(30);
}

std::string tracks_of(const std::string& file) {
    return run("ffprobe -v error -show_entries stream=codec_name -of csv=p=0 " + file).out;
}

/// Starts a render that would take hours.
std::string endless_render(const std::string& outputs) {
    write_file("long.json", R"({"source": {"type": "test_card"}, "size": [64, 36]})");
    return kProgram + ("render long.json --duration 300000 " + outputs);
}

TEST_CASE("one render gives every format the same frames, and reports them") {
    const Scratch scratch;
    make_clip();
    const std::string printed = succeed(
        "render none -i clip.mkv --trim 1:1.4 --at 0.2 --report out/report.json "
        "-o a.MP4 -o a.gif -o a.png -o out/%02d.png -o -");
    write_file("a.y4m", printed);
    for (const char* file : {"a.MP4", "a.gif", "out/%02d.png", "a.y4m"}) {
        CAPTURE(file);
        CHECK(frames_in(file) == std::vector{10, 11, 12, 13});
    }
    CHECK(frames_in("a.png") == std::vector{12});

    const json::Value report = json::parse_file("out/report.json");
    CHECK(report.find("frames")->number() == 4);
    CHECK(report.find("fps")->number() == 10);
    CHECK(report.find("unanswered")->items().empty());
    const json::Array& outputs = report.find("outputs")->items();
    REQUIRE(outputs.size() == 5);
    CHECK(outputs[0].find("sound")->flag());
    CHECK(outputs[1].find("bytes")->number() == static_cast<double>(read_file("a.gif").size()));
    CHECK(outputs[2].find("first_frame")->number() == 2);
}

TEST_CASE("--report - prints the report, with the warnings that -q still tells") {
    const Scratch scratch;
    const Finished finished =
        retrofx("render demo --size 32x --fps 2 --frames 1:999 -o a.gif -q --report -");
    CHECK_THAT(finished.err, has("stops at the last frame") && !has("Rendered"));
    const json::Value report = json::parse(finished.out, {"report", {}});
    CHECK_THAT(report.find("warnings")->items().back().text(), has("stops at the last frame"));
    CHECK(list_folder() == Names{"a.gif"});
}

TEST_CASE("the report says where the time went, pass by pass") {
    const Scratch scratch;
    write_file("p.json", R"({"source": {"type": "test_card"}, "size": [64, 36], "fps": 10,
                             "duration": 0.5, "effects": [{"type": "noise"}]})");
    succeed("render p.json -o a.mp4 --device llvmpipe --report report.json");
    const json::Value report = json::parse_file("report.json");
    const json::Value& timings = *report.find("timings");
    for (const char* part : {"start", "decode", "draw", "encode", "compile", "readback"}) {
        CAPTURE(part);
        CHECK(timings.find(part)->number() <= timings.find("total")->number());
    }
    const json::Value& last = timings.find("passes")->items().back();
    CHECK_THAT(last.find("name")->text(), has("noise"));
    CHECK(last.find("size")->items().front().number() == 64);
    CHECK(last.find("runs")->number() == 5);
    CHECK(last.find("redrawn")->number() == 1);
    CHECK(last.find("seconds")->number() <= timings.find("draw")->number());
}

TEST_CASE("--frames and --at give the whole render's frames, and --seed changes them") {
    const Scratch scratch;
    write_file("p.json", R"({"source": {"type": "test_card"}, "size": [64, 36], "fps": 10,
                             "duration": 0.5, "effects": [{"type": "noise"}]})");
    succeed("render p.json -o whole/%d.png");
    succeed("render p.json -o part/%d.png --frames 2:4 -o still.png --at 0.1");
    succeed("render p.json -o other.png --at 0.1 --seed 1");
    CHECK(list_folder("part") == Names{"2.png", "3.png"});
    CHECK(read_file("part/3.png") == read_file("whole/3.png"));
    CHECK(ffmpeg("-i still.png -f rawvideo -") == ffmpeg("-i whole/1.png -f rawvideo -"));
    CHECK(read_file("other.png") != read_file("whole/1.png"));
}

TEST_CASE("audio stays in sync with the video") {
    const Scratch scratch;
    make_clip();
    const std::string render = "render none -i clip.mkv -o a.mp4 ";

    SECTION("when trimmed and sped up") {
        succeed(render + "--trim 1:3 --set source.speed=2 --fps 4");
        CHECK(frames_in("a.mp4") == std::vector{10, 15, 20, 25});
        CHECK(pitch_at("a.mp4", 0.3) == hertz(800));
        CHECK(pitch_at("a.mp4", 0.6) == hertz(1200));
    }
    SECTION("in a part") {
        succeed(render + "--frames 18:22");
        CHECK(frames_in("a.mp4") == std::vector{18, 19, 20, 21});
        CHECK(pitch_at("a.mp4", 0.08) == hertz(800));
        CHECK(pitch_at("a.mp4", 0.22) == hertz(1200));
    }
    SECTION("from the preset's audio") {
        succeed(render + "--set source.volume=0 --set audio=clip.mkv --set audio.offset=1.5");
        CHECK(pitch_at("a.mp4", 1.3) == 0);
        CHECK(pitch_at("a.mp4", 1.6) == hertz(400));
        CHECK(tracks_of("a.mp4") == "h264\naac\n");
    }
    SECTION("unless it is muted") {
        succeed(render + "--set audio=clip.mkv --mute");
        CHECK(tracks_of("a.mp4") == "h264\n");
    }
}

TEST_CASE("every video format mixes the preset's audio with the footage's audio, in sync") {
    const Scratch scratch;
    make_clip();
    // The footage's audio ends after a second, and the preset's starts half a second later.
    succeed(
        "render none -i clip.mkv --trim 2:3 --duration 2 --set audio=clip.mkv "
        "--set audio.offset=1.5 -o a.mp4 -o a.webm -o a.mov -o a.mkv");
    for (const char* file : {"a.mp4", "a.webm", "a.mov", "a.mkv"}) {
        CAPTURE(file);
        CHECK(pitch_at(file, 0.88) == hertz(1200));
        CHECK(pitch_at(file, 1.38) == 0);
        CHECK(pitch_at(file, 1.5) == hertz(400));
    }
}

TEST_CASE("odd names are only names, and no effects leave an image's pixels alone") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i testsrc=s=33x17 -frames:v 1 in.png");
    std::filesystem::copy_file("in.png", "-50% ${of} it:.png");
    succeed("render none -i '-50% ${of} it:.png' -o '-a b/50%done.png'");
    std::filesystem::rename("-a b/50%done.png", "out.png");
    const std::string pixels = " -pix_fmt rgba -f rawvideo -";
    CHECK(ffmpeg("-i out.png" + pixels) == ffmpeg("-i in.png" + pixels));
    check_failure(retrofx("render none -i in.png -o ./in.png"), 2, "would replace the input");
}

TEST_CASE("a render that stops leaves the old outputs, and nothing else") {
    const Scratch scratch;
    write_file("out/a.mp4", "old");
    const std::string render = endless_render("-o out/a.mp4 -o out/a.gif --report out/r.json ");

    SECTION("at a mistake halfway") {
        check_failure(run(render + "--set 'source.speed=1 / (frame - 20)'"), 2, "finite");
    }
    SECTION("at a closed pipe") {
        const Finished finished = run("(" + render + "-o -; echo status $? >&2) | head -c 1");
        CHECK_THAT(finished.err, has("Broken pipe") && has("status 1\n"));
    }
    SECTION("at a limit on file size") {
        check_failure(run("ulimit -f 200; " + render + "-o out/a.y4m"), 1, "File too large");
    }
    SECTION("at Ctrl-C") {
        // The first byte of video shows that the render is under way.
        check_failure(run("mkfifo video; " + render +
                          "-o - >video & { head -c 1; kill -INT $!; cat; } <video >/dev/null; "
                          "wait $!"),
                      130, "interrupted");
    }
    CHECK(list_folder("out") == Names{"a.mp4"});
    CHECK(read_file("out/a.mp4") == "old");
}

TEST_CASE("a terminal gets a bar, and a log gets plain lines") {
    const Scratch scratch;
    // A reader that waits makes the render last long enough to show progress.
    const std::string render = endless_render("--frames 0:200 -o - | (head -c 1; sleep 0.3; cat)");
    write_file("render.sh", render + " >/dev/null");
    CHECK_THAT(run("script -qec 'sh render.sh' /dev/null").out, has("\r[") && has("/200 frames"));
    CHECK_THAT(run("sh render.sh").err, has("200 frames") && !has("\r") && !has("\x1b"));
}

}  // namespace
}  // namespace retrofx::test
