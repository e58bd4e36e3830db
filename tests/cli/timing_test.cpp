#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "io/pending_file.h"
#include "json/parse.h"
#include "program.h"

namespace retrofx::test {
namespace {

using Delays = std::vector<int>;  // In milliseconds.

/// The arguments for a clip whose frames are flat greys, each far from the one before.
std::string greys(std::size_t frames) {
    return fmt::format(
        "-y -f lavfi -i 'color=s=16x16:r=10,format=gray,geq=20+mod(N\\,5)*50' -frames:v {} ",
        frames);
}

/// Overwrites the 16-bit number that lies `offset` bytes after each `mark`.
void set_delays(const std::string& name, const std::string& mark, std::size_t offset,
                const Delays& delays, int unit_ms) {
    std::string bytes = read_file(name);
    std::size_t at = 0;
    for (const int delay : delays) {
        at = bytes.find(mark, at + 1);
        bytes.at(at + offset) = static_cast<char>(delay / unit_ms % 256);
        bytes.at(at + offset + 1) = static_cast<char>(delay / unit_ms / 256);
    }
    write_file(name, bytes);
}

void make_gif(const Delays& delays, const std::string& name = "in.gif") {
    ffmpeg(greys(delays.size()) + name);
    set_delays(name, "\x21\xf9\x04", 4, delays, 10);
}

void make_webp(const Delays& delays) {
    ffmpeg(greys(delays.size()) + "-c:v libwebp_anim -lossless 1 -pix_fmt bgra in.webp");
    set_delays("in.webp", "ANMF", 20, delays, 1);
}

std::vector<double> probed(const std::string& name, const std::string& entry) {
    std::istringstream lines(
        run("ffprobe -v error -select_streams v -of default=nw=1:nk=1 -show_entries " + entry +
            " " + name)
            .out);
    std::vector<double> numbers;
    for (double number = 0; lines >> number;) numbers.push_back(number);
    return numbers;
}

/// Of each frame in a GIF, an APNG or a WebP.
Delays stored_delays(const std::string& name) {
    Delays delays;
    if (name.ends_with(".webp")) {
        const std::string bytes = read_file(name);
        const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes.at(at)); };
        for (auto at = bytes.find("ANMF"); at != std::string::npos;
             at = bytes.find("ANMF", at + 1)) {
            delays.push_back(byte(at + 20) + 256 * byte(at + 21));
        }
        return delays;
    }
    for (const double seconds : probed(name, "packet=duration_time")) {
        delays.push_back(static_cast<int>(std::lround(1000 * seconds)));
    }
    return delays;
}

/// For how long each grey shows, however many frames show it.
Delays shown_delays(const std::string& name) {
    const std::string levels = ffmpeg(
        "-i " + name + " -fps_mode passthrough -vf format=gray,scale=1:1:flags=area -f rawvideo -");
    std::vector<double> times = probed(name, "packet=pts_time");
    std::ranges::sort(times);
    REQUIRE(times.size() == levels.size());
    const Delays stored = name.ends_with(".gif") ? stored_delays(name) : Delays();
    times.push_back(stored.empty() ? probed(name, "format=duration").at(0)
                                   : times.back() + stored.back() / 1000.0);
    const auto level = [&](std::size_t i) { return static_cast<unsigned char>(levels[i]); };
    Delays delays;
    long start_ms = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        if (i < levels.size() && std::abs(level(i) - level(i - 1)) < 20) continue;
        delays.push_back(static_cast<int>(std::lround(1000 * times[i]) - start_ms));
        start_ms += delays.back();
    }
    return delays;
}

/// Renders to each format that can state any whole number of milliseconds.
void check_exact_formats(const std::string& arguments, const Delays& expected) {
    succeed("render " + arguments + " -o o.apng -o o.webp -o o.mp4 -o o.mkv -o o.webm -o o.mov");
    CAPTURE(arguments);
    CHECK(stored_delays("o.apng") == expected);
    CHECK(stored_delays("o.webp") == expected);
    for (const char* name : {"o.mp4", "o.mkv", "o.webm", "o.mov"}) {
        CAPTURE(name);
        CHECK(shown_delays(name) == expected);
    }
}

Delays gif_of(const std::string& arguments) {
    succeed("render " + arguments + " -o out.gif");
    return stored_delays("out.gif");
}

Delays uneven() {
    return {100, 150, 100, 150, 70, 70, 400};
}

TEST_CASE("a GIF keeps every frame and delay in every format") {
    const Scratch scratch;
    const Delays delays = GENERATE(Delays{2000, 100}, uneven(), Delays{30, 30, 40, 40, 30, 30},
                                   Delays{500, 20, 30, 20, 1010, 20}, Delays{70, 70, 70, 70, 1000});
    make_gif(delays);
    CHECK(gif_of("none -i in.gif") == delays);
    check_exact_formats("none -i in.gif", delays);
    CHECK(gif_of("none -i o.apng") == delays);
    CHECK(gif_of("none -i o.webp") == delays);
}

TEST_CASE("delays in milliseconds are kept, or rounded for a GIF") {
    const Scratch scratch;
    make_webp({33, 33, 34, 33, 33, 34});
    check_exact_formats("none -i in.webp", {33, 33, 34, 33, 33, 34});
    CHECK(gif_of("none -i in.webp") == Delays{30, 40, 30, 30, 40, 30});
    make_webp({137, 12, 451, 61});
    check_exact_formats("none -i in.webp", {137, 12, 451, 61});
    CHECK(gif_of("none -i in.webp") == Delays{140, 20, 440, 60});
    make_webp({999, 100, 125, 11});
    check_exact_formats("none -i in.webp", {999, 100, 125, 11});
}

TEST_CASE("a long animation keeps its last delays, and an APNG's fractions do not drift") {
    const Scratch scratch;
    Delays delays(320, 100);
    delays.insert(delays.end(), {30, 50, 20});
    make_gif(delays);
    CHECK(gif_of("none -i in.gif") == delays);

    ffmpeg(
        "-f lavfi -i 'color=s=16x16:r=60,format=gray,geq=20+mod(N\\,5)*50' -frames:v 1200 in.apng");
    succeed("render none -i in.apng -o out.mp4");
    CHECK(probed("out.mp4", "stream=nb_frames").at(0) == 1200);
    CHECK(probed("out.mp4", "format=duration").at(0) == 20);
    CHECK(shown_delays("out.mp4").size() == 1200);
}

TEST_CASE("trim, speed, timelines, layers and bounces keep an animation's delays") {
    const Scratch scratch;
    make_gif(uneven());
    make_gif({100, 100, 100, 100}, "even.gif");
    const auto of_preset = [](const std::string& members) {
        write_file("p.json", "{" + members + "}");
        return gif_of("p.json");
    };
    CHECK(gif_of("none -i in.gif --trim 0.13:0.61") == Delays{120, 100, 150, 70, 40});
    CHECK(gif_of("none -i even.gif --trim 0.06:") == Delays{40, 100, 100, 100});
    CHECK(of_preset(R"("source": {"path": "even.gif", "speed": 2.5})") == Delays(4, 40));
    CHECK(of_preset(R"("source": {"path": "in.gif", "speed": 0.5})") ==
          Delays{200, 300, 200, 300, 140, 140, 800});
    CHECK(of_preset(R"("source": {"type": "timeline", "clips": [
                           {"source": {"type": "color", "color": "red"}, "duration": 0.23},
                           {"source": "even.gif", "duration": 0.35}, {"source": "in.gif"}]})") ==
          Delays{230, 100, 100, 100, 50, 100, 150, 100, 150, 70, 70, 400});
    CHECK(of_preset(R"("source": {"type": "color", "color": "red"}, "size": [16, 16],
                       "duration": 1.25,
                       "effects": [{"type": "layer", "source": "in.gif", "from": 0.11}])") ==
          Delays{110, 100, 150, 100, 150, 70, 70, 500});
    make_gif({100, 150, 70, 40}, "short.gif");
    const Delays bounce = of_preset(R"("source": "short.gif", "loop": "bounce")");
    REQUIRE(bounce.size() >= 6);
    CHECK(Delays(bounce.begin(), bounce.begin() + 6) == Delays{100, 150, 70, 40, 70, 150});
}

TEST_CASE("animated effects and a size cap leave an animation's delays alone") {
    const Scratch scratch;
    make_gif(uneven());
    write_file("p.json", R"({"effects": [{"type": "noise"}]})");
    CHECK(gif_of("p.json -i in.gif").size() > 20);
    CHECK(shown_delays("out.gif") == uneven());
    CHECK(gif_of("none -i in.gif --max-size 100kB") == uneven());
}

TEST_CASE("--at shows the frame that an animation has at that time") {
    const Scratch scratch;
    make_gif(uneven());
    const auto level_at = [](const std::string& seconds) {
        succeed("render none -i in.gif -o still.png --at " + seconds);
        return static_cast<unsigned char>(ffmpeg("-i still.png -pix_fmt gray -f rawvideo -").at(0));
    };
    CHECK(level_at("0.249") == Approx(70).margin(10));
    CHECK(level_at("0.25") == Approx(120).margin(10));
}

TEST_CASE("a stated rate wins over an animation's delays") {
    const Scratch scratch;
    make_gif({130, 170, 200});
    CHECK(gif_of("none -i in.gif --fps 10") == Delays{200, 100, 200});
    write_file("inner.json", R"({"source": "in.gif", "fps": 10})");
    write_file("outer.json", R"({"source": {"type": "preset", "path": "inner.json"}})");
    CHECK(gif_of("outer.json") == Delays{200, 100, 200});
}

TEST_CASE("video under an animated layer keeps a constant rate") {
    const Scratch scratch;
    make_gif({110, 20, 20, 170});
    ffmpeg("-f lavfi -i testsrc=s=32x32:r=30:d=1 in.mp4");
    write_file("p.json",
               R"({"source": "in.mp4", "effects": [{"type": "layer", "source": "in.gif"}]})");
    succeed("render p.json -o out.mkv");
    const std::vector<double> times = probed("out.mkv", "packet=pts_time");
    REQUIRE(times.size() == 60);
    for (int i = 0; i < 60; ++i) CHECK(times[i] == Approx(i / 60.0).margin(0.0006));
}

TEST_CASE("a video that stores a frame only now and then keeps its times") {
    const Scratch scratch;
    make_gif(uneven());
    ffmpeg("-i in.gif -fps_mode passthrough -enc_time_base 1:1000 -c:v ffv1 in.mkv");
    Delays delays = gif_of("none -i in.mkv");
    REQUIRE(delays.size() == 7);
    delays.back() = 400;  // Matroska may not state the last frame's length.
    CHECK(delays == uneven());
}

TEST_CASE("joined parts of an animation have the whole render's times") {
    const Scratch scratch;
    make_gif(uneven());
    for (const char* format : {"mp4", "mkv"}) {
        succeed(fmt::format("render none -i in.gif --frames :8 -o a.{}", format));
        succeed(fmt::format("render none -i in.gif --frames 8: -o b.{}", format));
        succeed(fmt::format("join a.{0} b.{0} -o joined.{0}", format));
        succeed(fmt::format("render none -i in.gif -o whole.{}", format));
        CHECK(shown_delays(fmt::format("joined.{}", format)) == uneven());
        CHECK(gif_of(fmt::format("none -i joined.{}", format)) == uneven());
        CHECK(gif_of(fmt::format("none -i whole.{}", format)) == uneven());
        CHECK(probed(fmt::format("joined.{}", format), "packet=pts_time") ==
              probed(fmt::format("whole.{}", format), "packet=pts_time"));
    }
}

TEST_CASE("a sprite sheet's durations reach each change of an animation") {
    const Scratch scratch;
    make_gif({130, 70, 250});
    succeed("render none -i in.gif -o sheet.json");
    const json::Value atlas = json::parse_file("sheet.json");
    std::vector<double> ends;
    for (const json::Member& frame : atlas.find("frames")->members()) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + frame.value.find("duration")->number());
    }
    CHECK(std::ranges::count(ends, 130) == 1);
    CHECK(std::ranges::count(ends, 200) == 1);
    CHECK(ends.back() == 450);
}

TEST_CASE("the summary and the report state what a file holds") {
    const Scratch scratch;
    write_file("p.json", R"({"source": {"type": "test_card"}, "size": [32, 32], "duration": 1,
                             "effects": [{"type": "noise"}], "output": {"hold": 2}})");
    struct Case {
        const char* name;
        int fps;
    };
    for (const auto& [name, fps] : {Case{"a.gif", 60}, {"a.webp", 120}, {"a.apng", 120}}) {
        const Finished finished =
            retrofx(fmt::format("render p.json --fps {} -o {} --report r.json", fps, name));
        const Delays delays = stored_delays(name);
        const auto frames = static_cast<double>(delays.size());
        const json::Value report = json::parse_file("r.json");
        const json::Value& output = report.find("outputs")->items().at(0);
        CAPTURE(name);
        CHECK(frames < fps);
        CHECK(output.find("frames")->number() == frames);
        CHECK(output.find("fps")->number() == frames);
        CHECK(1000 * (output.find("duration")->number() + output.find("hold")->number()) ==
              std::accumulate(delays.begin(), delays.end(), 0));
        CHECK_THAT(finished.err, has(fmt::format("{} frames, 3 s with its hold", delays.size())));
    }

    make_gif(uneven());
    write_file("m.json", R"({"jobs": [{"preset": "none", "input": "in.gif", "output": "b.gif"}]})");
    succeed("batch m.json --report batch.json");
    CHECK_THAT(read_file("batch.json"), has(R"("frames": 7,)"));
}

TEST_CASE("a sequence at 1000 frames a second keeps its last frame") {
    const Scratch scratch;
    ffmpeg(greys(7) + "in%d.png");
    write_file("p.json",
               R"({"source": {"type": "sequence", "path": "in%d.png", "fps": 1000}, "fps": 1000})");
    succeed("render p.json -o out.mkv");
    CHECK(shown_delays("out.mkv") == Delays(7, 1));
}

}  // namespace
}  // namespace retrofx::test
