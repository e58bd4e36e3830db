#include <filesystem>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/pending_file.h"
#include "json/parse.h"
#include "json/write.h"
#include "program.h"

namespace retrofx::test {
namespace {

using Names = std::vector<std::string>;

/// Two seconds of animated, noisy video with audio.
void make_preset() {
    ffmpeg("-f lavfi -i anoisesrc=d=2:r=48000:seed=1 music.wav");
    write_file("p.json", R"({"source": "builtin:harbor.mp4", "size": [160, 100], "duration": 2,
                             "audio": "music.wav", "effects": [{"type": "noise", "amount": 0.1}]})");
}

double bytes_of(const std::string& file) {
    return static_cast<double>(std::filesystem::file_size(file));
}

double probe(const std::string& file, const std::string& entry) {
    return parse_number(run(fmt::format("ffprobe -v error -select_streams v -count_frames "
                                        "-show_entries {} -of csv=p=0 {}",
                                        entry, file))
                            .out)
        .value();
}

json::Array outputs_of(const std::string& arguments) {
    return json::parse(succeed(arguments + " --report -"), {"report", {}}).find("outputs")->items();
}

/// Runs the program with a file of destinations.
Finished with_destinations(const std::string& text, const std::string& arguments) {
    write_file("places.json", text);
    return run(std::string("RETROFX_DESTINATIONS=places.json ") + kProgram + arguments);
}

}  // namespace

TEST_CASE("--max-size is met and used, and keeps the length") {
    const Scratch scratch;
    make_preset();
    const std::string file = GENERATE("a.gif", "a.mp4", "a.webm", "a.webp", "a.apng", "a.mkv");
    CAPTURE(file);
    succeed("render p.json -o " + file);
    const double cap = std::floor(bytes_of(file) / 2);
    const json::Value output =
        outputs_of(fmt::format("render p.json -o {} --max-size {}", file, cap)).front();
    CHECK(bytes_of(file) <= cap);
    CHECK(bytes_of(file) >= 0.8 * cap);
    CHECK(output.find("bytes")->number() == bytes_of(file));
    CHECK(output.find("duration")->number() == Approx(2));
    CHECK_FALSE(output.find("fit")->find("given_up")->members().empty());
    if (file == "a.gif" || output.find("sound")->flag()) {
        CHECK(probe(file, "format=duration") == Approx(2).margin(0.03));
    }
    CHECK(list_folder() == Names{file, "music.wav", "p.json"});
}

TEST_CASE("encoding kept frames again gives the file and the warnings that drawing them does") {
    const Scratch scratch;
    make_preset();
    const std::string file = GENERATE("a.gif", "a.mp4");
    CAPTURE(file);
    const std::string render = "render p.json --size 160x100 --duration 0.8 -o " + file;
    succeed(render);
    // The clip is too short to sample, so the first render misses, and only the quality gives way.
    const std::string capped =
        fmt::format("{} --fps 30 --max-size {}", render, std::floor(0.85 * bytes_of(file)));
    const json::Value fit = *outputs_of(capped).front().find("fit");
    REQUIRE(fit.find("trials")->items().size() > 1);
    REQUIRE(fit.find("given_up")->find("size") == nullptr);
    REQUIRE(fit.find("given_up")->find("fps") == nullptr);

    const Finished kept = run(kProgram + capped + " -q");
    std::filesystem::rename(file, "kept");
    const Finished drawn = run(std::string("TMPDIR=missing ") + kProgram + capped + " -q");
    CHECK(drawn.err == kept.err);
    CHECK(run("cmp kept " + file).status == 0);
}

TEST_CASE("a cap that the plain render meets changes no byte") {
    const Scratch scratch;
    make_preset();
    succeed("render p.json --set output.crf=25 -o plain.mp4");
    const Finished finished = retrofx("render p.json --set output.crf=25 -o a.mp4 --for x");
    CHECK_THAT(finished.err, has("nothing lowered"));
    CHECK(read_file("a.mp4") == read_file("plain.mp4"));
}

TEST_CASE("each output is fitted by itself, and one with no limits is left alone") {
    const Scratch scratch;
    make_preset();
    const Finished finished = with_destinations(
        R"({"blog": {"limits": [{"formats": ["gif"], "max_size": "40kB"},
                                {"formats": ["mp4"], "max_width": 100, "max_fps": 15}]}})",
        "render p.json --for Blog -o a.gif -o a.png -o a.mp4");
    CHECK(finished.status == 0);
    CHECK_THAT(finished.err, has("fits 40.0 kB for blog by lowering") &&
                                 has("30 to 15 frames a second") && has(R"(leaves "a.png" alone)"));
    CHECK(bytes_of("a.gif") == Approx(36'000).margin(4000));
    CHECK(probe("a.mp4", "stream=width") <= 100);
    CHECK(probe("a.mp4", "stream=nb_read_frames") == 30);
    CHECK(probe("a.png", "stream=width") == 160);
}

TEST_CASE("a fitted clip is drawn again at its size, with the frames that the whole rate has") {
    const Scratch scratch;
    // The shift counts in frames, and the trail needs those that are left out.
    write_file("p.json", R"({"source": "builtin:harbor.png", "size": [160, 100], "duration": 0.4,
                             "effects": [{"type": "rgb_shift", "red": ["3 * frame", 0]},
                                         {"type": "afterglow"}, {"type": "noise"}]})");
    const Finished finished = with_destinations(
        R"({"blog": {"limits": [{"formats": ["mkv"], "max_width": 80, "max_fps": 10}]}})",
        "render p.json --for blog -o fitted.mkv");
    REQUIRE(finished.status == 0);
    succeed("render p.json --size 80x50 -o plain.mkv");
    const std::string fitted = ffmpeg("-i fitted.mkv -fps_mode passthrough -f rawvideo -");
    CHECK(fitted.size() == std::size_t{4} * 80 * 50 * 4);
    CHECK((fitted == ffmpeg("-i plain.mkv -vf framestep=3 -fps_mode passthrough -f rawvideo -")));
}

TEST_CASE("a fitted loop keeps its length, and has no stumble at its end") {
    const Scratch scratch;
    // Each frame's red is its number, and 22 frames do not divide by 4.
    write_file("p.json", R"({"source": {"type": "color", "color": ["frame / 255", 0, 0]},
                             "size": [64, 64], "fps": 40, "duration": 0.55, "loop": true})");
    REQUIRE(with_destinations(R"({"blog": {"limits": [{"formats": ["mkv"], "max_fps": 11}]}})",
                              "render p.json --for blog -o a.mkv")
                .status == 0);
    CHECK(probe("a.mkv", "format=duration") == Approx(0.55).margin(0.002));
    const std::string reds = ffmpeg(
        "-i a.mkv -vf format=gbrp,extractplanes=r,crop=1:1 -fps_mode passthrough -f rawvideo -");
    REQUIRE(reds.size() == 6);
    for (std::size_t i = 0; i < reds.size(); ++i) {
        const int step = (reds[(i + 1) % reds.size()] - reds[i] + 22) % 22;
        CHECK((step == 3 || step == 4));
    }
}

TEST_CASE("a fitted APNG keeps its plays and its hold") {
    const Scratch scratch;
    make_preset();
    succeed("render p.json --set output.plays=3 --set output.hold=1.5 --max-size 300kB -o a.apng");
    const std::string file = read_file("a.apng");
    const auto number_at = [&](std::size_t at) {
        return 256.0 * static_cast<unsigned char>(file[at]) +
               static_cast<unsigned char>(file[at + 1]);
    };
    CHECK(number_at(file.find("acTL") + 10) == 3);
    double seconds = 0;
    for (auto at = file.find("fcTL"); at != std::string::npos; at = file.find("fcTL", at + 1)) {
        seconds += number_at(at + 24) / number_at(at + 26);
    }
    CHECK(seconds == Approx(3.5).margin(0.01));
}

TEST_CASE("a fitted GIF keeps its plays and its hold") {
    const Scratch scratch;
    make_preset();
    succeed("render p.json --set output.plays=1 --set output.hold=1.5 --max-size 60kB -o a.gif");
    CHECK(read_file("a.gif").find("NETSCAPE") == std::string::npos);
    CHECK(probe("a.gif", "format=duration") == Approx(3.5).margin(0.005));
}

TEST_CASE("a fitted output is checked for flashing, as it will play") {
    const Scratch scratch;
    // Every other frame is white, so a third of the frames flash too, and half of them do not.
    write_file("p.json", R"json({"size": [64, 64], "fps": 30, "duration": 2, "source":
        {"type": "color", "color": ["mod(frame, 2)", "mod(frame, 2)", "mod(frame, 2)"]}})json");
    const auto told_at = [](int fps) {
        const std::string limits = fmt::format(R"({{"formats": ["gif"], "max_fps": {}}})", fps);
        const Finished finished = with_destinations(R"({"blog": {"limits": [)" + limits + "]}}",
                                                    "render p.json --for blog -o a.gif");
        CHECK(finished.status == 0);
        return finished.err;
    };
    CHECK_THAT(told_at(30), has("WCAG"));
    CHECK_THAT(told_at(10), has("WCAG"));
    CHECK_THAT(told_at(15), !has("WCAG"));
}

TEST_CASE("an impossible cap names the smallest size reached, and changes no output") {
    const Scratch scratch;
    make_preset();
    write_file("a.mp4", "old");
    const Finished finished =
        retrofx("render p.json -o a.png -o a.mp4 --max-size 9kB --report r.json");
    check_failure(finished, 1, R"("a.mp4" cannot fit 9.0 kB: the smallest size reached is )");
    CHECK_THAT(finished.err, has("--mute"));
    CHECK(list_folder() == Names{"a.mp4", "music.wav", "p.json"});
    CHECK(read_file("a.mp4") == "old");
}

TEST_CASE("noise fills a cap that lies just under its exact size") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i 'nullsrc=s=96x64:r=15:d=0.6,geq=random(1)*255:128:128' -c:v ffv1 n.mkv");
    const std::string render = "render none -i n.mkv --size 96x64 --fps 15 -o a.gif";
    succeed(render);
    const double exact = bytes_of("a.gif");
    for (const double share : {0.99, 0.9, 0.82}) {
        const double cap = std::floor(share * exact);
        succeed(fmt::format("{} --max-size {}", render, cap));
        CHECK(bytes_of("a.gif") <= cap);
        CHECK(bytes_of("a.gif") >= 0.8 * cap);
    }
}

TEST_CASE("only an animated clip is called choppy, or advised to be shorter") {
    const Scratch scratch;
    const std::string still = "render none -i builtin:harbor.png --size 160x --duration 2 -o ";
    for (const auto& [file, share] : {std::pair{"a.gif", 0.3}, {"a.webp", 0.3}, {"a.mp4", 0.25}}) {
        succeed(still + file);
        const Finished finished = retrofx(
            fmt::format("{}{} --max-size {}B", still, file, std::floor(share * bytes_of(file))));
        CHECK(finished.status == 0);
        CHECK_THAT(finished.err, !has("choppy") && !has("shorter"));
    }
    const Finished impossible = retrofx(still + "a.gif --max-size 100B");
    check_failure(impossible, 1, "cannot fit");
    CHECK_THAT(impossible.err, !has("shorten"));

    make_preset();
    const auto told_with = [](const std::string& limit) {
        return with_destinations(R"({"a": {"limits": [{"formats": ["gif"], )" + limit + "}]}}",
                                 "render p.json --for a -o a.gif")
            .err;
    };
    CHECK_THAT(told_with(R"("max_frames": 20)"), has("choppy") && has("--trim"));
    // No shorter clip would raise this rate.
    CHECK_THAT(told_with(R"("max_fps": 10)"), has("30 to 10 frames a second") && !has("--trim"));
}

TEST_CASE("an image keeps to the sizes that Mastodon and X take") {
    const Scratch scratch;
    write_file("p.json", R"({"source": {"type": "color"}, "size": [1920, 1080], "fps": 2,
                             "duration": 0.5})");
    succeed("render p.json --for mastodon -o a.gif");
    CHECK(probe("a.gif", "stream=width") == 1280);
    CHECK(probe("a.gif", "stream=height") == 720);
    succeed("render p.json --for x -o a.mp4");
    CHECK(probe("a.mp4", "stream=width") == 1280);
    check_failure(retrofx("render p.json --for x --duration 141 -o a.mp4"), 2, "at most 140 s");
}

TEST_CASE("itch-cover is drawn at its own size") {
    const Scratch scratch;
    const json::Value output = outputs_of("render demo --for itch-cover -o a.png").front();
    CHECK(probe("a.png", "stream=width") == 630);
    CHECK(probe("a.png", "stream=height") == 500);
    CHECK(output.find("fit")->find("max_bytes")->number() == 3e6);
}

TEST_CASE("--quality sets the size, and says if no output has one") {
    const Scratch scratch;
    make_preset();
    succeed("render p.json --mute -o low.mp4 --quality 30");
    succeed("render p.json --mute -o high.mp4 --quality 90");
    CHECK(bytes_of("high.mp4") > 4 * bytes_of("low.mp4"));
    CHECK_THAT(retrofx("render p.json -o a.png --quality 30").err, has("is not used"));
}

TEST_CASE("limits that cannot apply are refused before any work") {
    const Scratch scratch;
    const std::pair<const char*, const char*> mistakes[] = {
        {"-o a.mp4 --for steam --duration 12.5", "--trim 0:12"},
        {"-o a.gif --for x --duration 40", "--trim 0:35"},
        {"-o a.gif --for ich", R"(did you mean "itch"?)"},
        {"-o a.mp4 --for itch", R"(needs an output in "gif" or "png")"},
        {"-o a.gif -o f/%d.png --max-size 1MB", "png-sequence"},
        {"-o a.gif --max-size big", "--max-size: "},
        {"-o a.gif --quality 101", "--quality: "},
    };
    for (const auto& [flags, message] : mistakes) {
        CAPTURE(flags);
        check_failure(retrofx(std::string("render demo ") + flags), 2, message);
    }
    CHECK(list_folder().empty());
}

TEST_CASE("destinations are dated, and a user's file adds to them and replaces them") {
    const Scratch scratch;
    const auto listed = [](const std::string& folder) {
        const std::string command =
            fmt::format("XDG_CONFIG_HOME={} {}list destinations --json", folder, kProgram);
        return json::parse(run(command).out, {"list", {}}).items();
    };
    const json::Array built_in = listed("none");
    REQUIRE(built_in.size() >= 8);
    for (const json::Value& item : built_in) {
        CHECK_THAT(item.find("checked")->text(), has("20"));
        CHECK_FALSE(item.find("certainty")->text().empty());
    }

    write_file("mine/retrofx/destinations.json",
               R"({"Discord": {"limits": [{"formats": ["gif"], "max_size": "50MB"}]},
                   "blog": {"limits": [{"formats": ["webp"], "max_size": "1MB"}]}})");
    const json::Array merged = listed("mine");
    CHECK(merged.size() == built_in.size() + 1);
    CHECK_THAT(json::to_line(merged), has("50MB") && has("blog") && !has("Discord's API"));
    CHECK_THAT(succeed("list destinations"), has("1280 wide, 1080 high, 350 frames"));

    check_failure(with_destinations(R"({"a": {"limits": [{"formats": ["gif"], "max_sise": 1}]}})",
                                    "list destinations"),
                  2, "places.json:1:40: ");
}

}  // namespace retrofx::test
