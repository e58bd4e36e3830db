#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"
#include "media/audio/graph.h"
#include "media/av/encoder.h"
#include "sink_fixture.h"
#include "support/catch.h"
#include "support/decode_audio.h"

namespace retrofx::media {
namespace {

using namespace test;

constexpr Size kSize{37, 23};

void check_info(const std::string& arguments, const std::vector<std::string>& info) {
    const std::string stated = ffprobe("-show_streams -show_format -count_frames " + arguments);
    for (const std::string& fact : info) CHECK_THAT(stated, has('\n' + fact + '\n'));
}

/// FFmpeg's own VP9 decoder skips alpha.
std::string decode_video(const std::string& name) {
    return decode_rgba((name.ends_with("webm") ? "-c:v libvpx-vp9 -i " : "-i ") + name +
                       " -sws_flags accurate_rnd+full_chroma_int+bilinear");
}

TEST_CASE("WebM and MOV keep colour and straight alpha, and state both") {
    const Scratch scratch;
    const bool is_webm = GENERATE(true, false);
    const bool opaque = GENERATE(true, false);
    const std::string name = is_webm ? "a.webm" : "a.mov";
    CAPTURE(name, opaque);
    std::array<Rgba, 4> bars{
        {{255, 0, 0, 255}, {0, 255, 0, 200}, {0, 0, 255, 255}, {200, 120, 40, 60}}};
    for (Rgba& bar : bars) bar[3] = opaque ? 255 : bar[3];
    const Size size{63, 31};
    const ImagePtr picture = painted(size, [&](int x, int) { return bars[x / 16]; });
    CHECK(write_clip(name, {size, {25, 1}, {3, 10}, opaque}, {picture}).size == size);

    check_info(name,
               {is_webm ? "codec_name=vp9" : "profile=4444", "width=63", "height=31",
                "color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1",
                "avg_frame_rate=25/1", "nb_read_frames=7", "duration=0.280000", "nb_streams=1"});
    // ProRes is always limited range, so a MOV has no field for that.
    if (is_webm) check_info(name, {"color_range=tv"});
    const std::string stream = lower_case(ffprobe("-show_streams " + name));
    CHECK((stream.find(is_webm ? "alpha_mode=1" : "pix_fmt=yuva") == std::string::npos) == opaque);

    const std::string pixels = decode_video(name);
    REQUIRE(std::ssize(pixels) == size.area() * 4 * 7);
    const std::string last = pixels.substr(size.area() * 4 * 6);
    for (const std::size_t x : {8, 24, 40, 56}) {
        CHECK(worst_difference(last.substr(4 * x, 4), bytes_of(*picture).substr(4 * x, 4)) <=
              (is_webm ? 4 : 1));
    }
}

TEST_CASE("a MOV is close to noise in every channel, and a ProRes that allows alpha") {
    const Scratch scratch;
    const ImagePtr picture = noise(kSize, 1, false);
    write_clip("a.mov", {kSize, {30, 1}, {0, 1}}, {picture});
    CHECK(worst_difference(decode_video("a.mov"), bytes_of(*picture)) <= 6);
    const std::string file = read_file("a.mov");
    CHECK(file.at(file.find("icpf") + 7) == 1);
}

TEST_CASE("a WebM's sprite has no dark rim") {
    const Scratch scratch;
    const Size size{48, 40};
    constexpr Rgba kRed{255, 0, 0, 255};
    const auto is_inside = [](int x, int y) { return x >= 11 && x < 30 && y >= 8 && y < 27; };
    write_clip("a.webm", {.size = size, .fps = {30, 1}, .frames = {0, 1}, .quality = 100},
               {painted(size, [&](int x, int y) { return is_inside(x, y) ? kRed : Rgba{}; })});
    const std::string pixels = decode_video("a.webm");
    REQUIRE(std::ssize(pixels) == size.area() * 4);

    int worst = 0;
    for (int at = 0; at < size.area(); ++at) {
        const std::string pixel = pixels.substr(std::size_t{4} * at, 4);
        worst = std::max(worst, is_inside(at % size.width, at / size.width)
                                    ? worst_difference(pixel, std::string(kRed.begin(), kRed.end()))
                                    : static_cast<std::uint8_t>(pixel[3]));
    }
    CHECK(worst <= 16);
}

TEST_CASE("an MKV is exact at any size") {
    const Scratch scratch;
    const Size size = GENERATE(Size{1, 1}, Size{70, 2}, Size{16, 16}, kSize);
    const bool opaque = GENERATE(true, false);
    const ImagePtr first = noise(size, 1, opaque);
    const ImagePtr second = noise(size, 2, opaque);
    write_clip("a.mkv", {size, {30000, 1001}, {0, 3}, opaque}, {first, first, second});
    CHECK(decode_rgba("-i a.mkv") == bytes_of(*first) + bytes_of(*first) + bytes_of(*second));
    check_info("a.mkv", {"codec_name=ffv1", opaque ? "pix_fmt=bgr0" : "pix_fmt=bgra",
                         "color_transfer=iec61966-2-1", "avg_frame_rate=30000/1001"});
}

TEST_CASE("MOV and MKV hold exactly the audio under their frames") {
    const Scratch scratch;
    const std::string name = GENERATE("a.mov", "a.mkv");
    // Left and right differ, and both reach full scale.
    ffmpeg("-f lavfi -i 'aevalsrc=2*sin(3000*t)|2*cos(700*t):d=2:s=48000' -c:a pcm_s24le in.wav");
    const SinkSettings settings{
        .size = kSize, .fps = {30, 1}, .frames = {15, 31}, .audio = play({.tracks = {"in.wav"}})};
    CHECK(write_clip(name, settings, {noise(kSize, 1)}).has_audio);
    const std::vector<float> whole = decode_audio("in.wav");
    const bool is_same =
        decode_audio(name) == std::vector(whole.begin() + 48000, whole.begin() + 99200);
    CHECK(is_same);
    check_info("-select_streams a " + name, {"start_pts=0"});
}

TEST_CASE("a WebM's audio starts with its video, and ends with it") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i 'aevalsrc=0.5*sin(3000*t)*gte(t\\,0.75)|0:d=3:s=48000' tone.wav");
    const SinkSettings settings{
        .size = kSize, .fps = {30, 1}, .frames = {15, 31}, .audio = play({.tracks = {"tone.wav"}})};
    CHECK(write_clip("a.webm", settings, {noise(kSize, 1)}).has_audio);
    check_info("-select_streams v a.webm", {"start_pts=0"});
    check_info("-select_streams a a.webm", {"codec_name=opus", "channels=2"});
    // What the decoder skips, 312 samples, lies before 0.
    CHECK_THAT(ffprobe("-select_streams a -show_entries packet=pts a.webm"), has("\npts=-7\n"));

    const std::vector<float> samples = decode_audio("a.webm");
    CHECK(samples.size() / 2 == 25600);
    const auto loud = std::ranges::find_if(samples, [](float at) { return std::abs(at) > 0.2F; });
    const auto index = loud - samples.begin();
    CHECK(index % 2 == 0);
    CHECK(static_cast<double>(index) / 2 / 48000 == Approx(0.25).margin(0.001));
}

TEST_CASE("audio takes the bit rate that it is given") {
    const Scratch scratch;
    const std::string name = GENERATE("a.mp4", "a.webm");
    ffmpeg("-f lavfi -i anoisesrc=d=2:r=48000:seed=1 hiss.wav");
    SinkSettings settings{
        .size = kSize, .fps = {1, 1}, .frames = {0, 2}, .audio = play({.tracks = {"hiss.wav"}})};
    settings.audio_kbps = 32;
    write_clip(name, settings, {noise(kSize, 1)});
    const std::string packets = ffmpeg("-i " + name + " -map a -c copy -f data -");
    CHECK(static_cast<double>(packets.size()) * 8 / 2 == Approx(32'000).epsilon(0.3));
}

TEST_CASE("a higher quality is a larger file") {
    const Scratch scratch;
    const std::string name = GENERATE("a.mp4", "a.webm", "a.webp");
    CAPTURE(name);
    SinkSettings settings{{96, 64}, {30, 1}, {0, 3}, true};
    const std::vector pictures{noise(settings.size, 1), noise(settings.size, 2)};
    const std::int64_t by_default = write_clip(name, settings, pictures).bytes;

    std::int64_t bytes = 0;
    for (const double quality : {1.0, 20.5, 40.0, 60.0, 80.0, 90.0, 100.0}) {
        settings.quality = quality;
        const std::int64_t before =
            std::exchange(bytes, write_clip(name, settings, pictures).bytes);
        CHECK(bytes > before);
        CHECK((bytes == by_default) == (quality == kDefaultQuality));
    }
}

TEST_CASE("every speed writes a WebM that decodes") {
    const Scratch scratch;
    for (const char* speed : kSpeeds) {
        CAPTURE(speed);
        write_clip("a.webm", {.size = kSize, .fps = {30, 1}, .frames = {0, 30}, .speed = speed},
                   {noise(kSize, 1, false), noise(kSize, 2, false)});
        CHECK(std::ssize(decode_video("a.webm")) == kSize.area() * 4 * 30);
    }
}

TEST_CASE("a missing encoder is named, with the file that needs it") {
    const Scratch scratch;
    Muxer muxer("a.webm", "webm");
    CHECK_THROWS_WITH(Encoder(muxer, "libvpx-vp99"), has("a.webm") && has("encoder libvpx-vp99"));
}

}  // namespace
}  // namespace retrofx::media
