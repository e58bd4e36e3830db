// Video and audio as recorders write them.

#include <cmath>

#include "media/read/reader_fixture.h"

namespace retrofx::media {
namespace {

using namespace std::string_literals;

/// An audio input that is silent until `onset` seconds.
std::string tone(const std::string& onset, const std::string& options) {
    return "-f lavfi -i \"aevalsrc='0.5*cos(6000*t)*gte(t," + onset + ")':" + options + "\" ";
}

void check_every_frame(const std::string& name, Rational fps, FrameIndex frames) {
    CAPTURE(name);
    const MediaInfo info = probe(name);
    CHECK(to_string(info.fps.value()) == to_string(fps));
    CHECK(std::llround(info.seconds * fps.value()) == frames);
    VideoReader reader(name);
    std::vector<FrameIndex> wrong;
    for (FrameIndex step = 0; step < frames + 3; ++step) {
        const FrameIndex i = step < frames ? step : frames * (step - frames) / 3 + 1;
        if (count_at(reader, seconds_at(i, fps)) != i % 30) wrong.push_back(i);
    }
    CAPTURE(wrong);
    CHECK(wrong.empty());
}

std::string chunk(const std::string& name, const std::string& data) {
    return name + little(data.size(), 4) + data + std::string(data.size() % 2, '\0');
}

std::string words(std::initializer_list<std::size_t> numbers) {
    std::string bytes;
    for (const std::size_t number : numbers) bytes += little(number, 4);
    return bytes;
}

/// As Godot's Movie Maker lays one out: short stream headers, "00db" frames, 32-bit audio, and a
/// file length that is too small. If the game is stopped, lengths stay 0 and there is no index.
std::string movie_maker_avi(bool is_finished) {
    constexpr std::size_t kSamples = 48000 / 60;
    const std::size_t count = is_finished ? 60 : 0;
    std::string frames = "movi";
    std::string index;
    const auto add = [&](const std::string& name, const std::string& data) {
        index += name + words({16, frames.size(), data.size() + data.size() % 2});
        frames += chunk(name, data);
    };
    for (int i = 0; i < 60; ++i) {
        add("00db", read_file(std::to_string(i + 1) + ".jpg"));
        add("01wb", std::string(8 * kSamples, i < 45 ? '\0' : '\x40'));
    }
    const std::string picture =
        chunk("strh", "vidsMJPG" + words({0, 0, 0, 1, 60, 0, count, 0, 0, 0})) +
        chunk("strf", words({40, 32, 32, 0x180001}) + "MJPG" + words({3072, 0, 0, 0, 0})) +
        chunk("LIST", "odml" + chunk("dmlh", words({count})));
    const std::string audio =
        chunk("strh", "auds" + words({0, 0, 0, 0, 8, 384000, 0, count * kSamples, 12288, ~0U, 8})) +
        chunk("strf", words({0x20001, 48000, 384000, 0x200008}));
    const std::string header =
        chunk("avih", words({16666, 7000, 0, 16, count, 0, 1, 0, 32, 32, 0, 0, 0, 0})) +
        chunk("LIST", "strl" + picture) + chunk("LIST", "strl" + audio);
    const std::string body = "AVI " + chunk("LIST", "hdrl" + header) + "LIST" +
                             words({is_finished ? frames.size() : 0}) + frames +
                             (is_finished ? chunk("idx1", index) : "");
    return "RIFF" + words({is_finished ? body.size() - 70 : 0}) + body;
}

TEST_CASE("Movie Maker's AVI plays with its audio, finished or not") {
    const test::Scratch scratch;
    ffmpeg(counter("r=60:d=1") + "-q:v 2 %d.jpg");
    const bool is_finished = GENERATE(true, false);
    CAPTURE(is_finished);
    write_bytes("movie.avi", movie_maker_avi(is_finished));
    check_every_frame("movie.avi", {60, 1}, 60);
    CHECK(onset_seconds(heard("movie.avi", 0, 1)) == Approx(0.75).margin(1e-4));
}

TEST_CASE("Movie Maker's untagged Theora is BT.601 at any size") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i color=r=30:d=2:s=1280x16,format=yuv420p,geq=75:203:103 " +
           tone("1", "s=48000:d=2") + "-q:v 10 -g 1 movie.ogv");
    CHECK(probe("movie.ogv").seconds == Approx(2));
    CHECK(distance(VideoReader("movie.ogv").frame_at(1.9), {30, 60, 220}) <= 2);
    CHECK(onset_seconds(heard("movie.ogv", 0, 2)) == Approx(1).margin(0.005));
}

TEST_CASE("a transport stream plays across the wrap of its clock") {
    const test::Scratch scratch;
    // The clock has 33 bits, which last 95443.7 s.
    ffmpeg(counter("r=10:d=8") + tone("6", "s=16000:d=8") +
           "-g 10 -c:v libx264 -c:a aac -output_ts_offset 95439 a.ts");
    check_every_frame("a.ts", {10, 1}, 80);
    CHECK(onset_seconds(heard("a.ts", 0, 8)) == Approx(6).margin(0.002));
}

TEST_CASE("transport streams that were joined play in turn, with their audio") {
    const test::Scratch scratch;
    // Padding makes a file too large to be read through unasked.
    const std::string options =
        GENERATE(""s, "-output_ts_offset 500 "s, "-muxrate 30M "s) + "-g 10 -c:v libx264 -c:a aac ";
    CAPTURE(options);
    ffmpeg(counter("r=10:d=3") + tone("9", "s=48000:d=3") + options + "first.ts");
    ffmpeg(counter("r=10:d=3") + tone("2", "s=48000:d=3") +
           "-g 10 -c:v libx264 -c:a aac -s 64x48 second.ts");
    const std::string first = read_file("first.ts");
    write_bytes("all.ts", first + first + read_file("second.ts") + first);
    check_every_frame("all.ts", {10, 1}, 120);
    CHECK(onset_seconds(heard("all.ts", 7, 2)) == Approx(1).margin(0.025));
}

TEST_CASE("audio that is stored after a short piece's last frame stays in that piece") {
    const test::Scratch scratch;
    ffmpeg(counter("r=10:d=1") + tone("0.5", "s=48000:d=1") + "-c:v libx264 -c:a aac piece.ts");
    write_bytes("all.ts", read_file("piece.ts") + read_file("piece.ts"));
    CHECK(onset_seconds(heard("all.ts", 0, 2)) == Approx(0.5).margin(0.025));
}

TEST_CASE("a browser's recording, which states no rate or length, gets the rate that it had") {
    const test::Scratch scratch;
    ffmpeg(counter("r=60:d=3", ",settb=1/1000,setpts=floor(N*1000/60+3*random(0))") +
           "-fps_mode passthrough -enc_time_base 1:1000 -c:v libvpx -deadline realtime -live 1 "
           "a.webm");
    // Turns the element that states a frame's length, if this FFmpeg wrote one, into padding.
    std::string bytes = read_file("a.webm");
    const std::size_t rate = bytes.find("\x23\xe3\x83\x84");
    if (rate != std::string::npos) write_bytes("a.webm", bytes.replace(rate, 2, "\xec\x86"));
    const MediaInfo info = probe("a.webm");
    CHECK(info.fps->value() == Approx(60).margin(0.1));
    CHECK(info.seconds == Approx(3).margin(0.02));
}

TEST_CASE("of several audio tracks the default one is heard, else the first") {
    const test::Scratch scratch;
    const std::string all = "-map 0 -map 1 -map 2 -c:v libx264 -c:a aac ";
    ffmpeg(counter("r=10:d=1") + tone("0.25", "s=44100:d=1") + tone("0.5", "s=48000:d=1:c=5.1") +
           all + "first.mkv " + all + "first.mp4 " + all + "first.ts " + all +
           "-disposition:a:0 0 -disposition:a:1 default second.mp4");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        CHECK(onset_seconds(heard(name, 0, 1)) ==
              Approx(name == "second.mp4" ? 0.5 : 0.25).margin(0.002));
    }
}

TEST_CASE("audio that is shorter than the video ends in silence") {
    const test::Scratch scratch;
    ffmpeg(counter("r=1:d=40") + tone("0", "s=16000:d=1") + "a.mp4 a.mkv -c:v libx264 a.ts");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        CHECK(probe(name).seconds == Approx(40));
        CHECK(onset_seconds(heard(name, 0.5, 1)) < 0.01);
        CHECK(onset_seconds(heard(name, 1.25, 1)) == 1);
        CHECK(onset_seconds(heard(name, 35, 1)) == 1);
    }
}

}  // namespace
}  // namespace retrofx::media
