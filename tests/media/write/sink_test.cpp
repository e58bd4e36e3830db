#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstring>

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/error.h"
#include "io/pending_file.h"
#include "media/audio/graph.h"
#include "media/color/yuv.h"
#include "media/write/formats.h"
#include "sink_fixture.h"
#include "support/catch.h"

namespace retrofx::media {
namespace {

namespace fs = std::filesystem;
using namespace test;
using Names = std::vector<std::string>;

constexpr Size kSize{37, 23};
const SinkSettings kThreeFrames{.size = kSize, .fps = {30, 1}, .frames = {0, 3}};

TEST_CASE("to_yuv420 is within a level of BT.709 over black, and pads with the edge") {
    const Size size = GENERATE(Size{1, 1}, Size{7, 3}, Size{70, 6}, Size{71, 4});
    const ImagePtr picture = noise(size, 1, GENERATE(true, false));
    const Image planes = to_yuv420(*picture);
    REQUIRE(planes.size() == yuv420_layout(size));

    const auto exact = [&](int x, int y) {
        const Rgba pixel =
            picture->row<Rgba>(std::min(y, size.height - 1))[std::min(x, size.width - 1)];
        const double scale = pixel[3] / 255.0 / 255.0;
        const double luma = scale * (0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2]);
        return std::array{16 + 219 * luma, 128 + 224 * (scale * pixel[2] - luma) / 1.8556,
                          128 + 224 * (scale * pixel[0] - luma) / 1.5748};
    };
    const int width = planes.size().width;
    const int height = planes.size().height / 3 * 2;
    double worst = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            worst = std::max(worst, std::abs(planes.row(y)[x] - exact(x, y)[0]));
            for (const int plane : {1, 2}) {
                const double sum = exact(x, y)[plane] + exact(x ^ 1, y)[plane] +
                                   exact(x, y ^ 1)[plane] + exact(x ^ 1, y ^ 1)[plane];
                const int got = planes.row(height + y / 2)[x / 2 + (plane - 1) * width / 2];
                worst = std::max(worst, std::abs(got - sum / 4));
            }
        }
    }
    CHECK(worst <= 1);
}

TEST_CASE("an output's name picks its format") {
    const auto format = [](const char* name) { return parse_output(name).format->name; };
    CHECK(format("a.MP4") == "mp4");
    CHECK(format("a%04d.Gif") == "gif");
    CHECK(format("-") == "y4m");
    for (const char* name : {"a/%04d.PNG", "%d.png", "shot_%3d_b.png", "100%%-%02d.png"}) {
        CHECK(format(name) == "png-sequence");
    }
    for (const char* name : {"100%.png", "50%done.png", "my%20dog.png", "%d/a.png", "%%d.png"}) {
        CHECK(format(name) == "png");
    }
    CHECK_THROWS_WITH(parse_output("a.avi"), has("\"a.avi\"") && has(".mp4"));
    CHECK_THROWS_AS(parse_output("%d-%d.png"), InputError);
}

TEST_CASE("every format has the traits that its kind requires, and its name selects it") {
    for (const Format& format : all_formats()) {
        CAPTURE(format.name);
        const std::string name = (format.is_sequence() ? "%d" : "a") + format.extension;
        CHECK(detect_format(name) == &format);
        CHECK_FALSE(format.title.empty());
        CHECK((format.video_encoding != nullptr) == format.is_video());
        CHECK((format.open == nullptr) == format.is_video());
        CHECK((format.is_own_frame != nullptr) == format.is_sequence());
        CHECK(format.files(name).at(0).name == name);
        CHECK(format.preview_file < format.files(name).size());
        if (format.codec_model) {
            CHECK((format.codec_model->points_per_grade > 0) == format.has_quality);
        }
    }
}

TEST_CASE("an MP4 is the kind that plays everywhere, in true colour") {
    const Scratch scratch;
    const std::array<Rgba, 4> bars{
        {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {200, 120, 40, 255}}};
    const Size size{63, 31};
    const Written written = write_clip(
        "a.mp4",
        {size, {30000, 1001}, {0, 7}, true, 18, GENERATE(as<std::string>(), "ultrafast", "slow")},
        {painted(size, [&](int x, int) { return bars[x / 16]; })});
    CHECK(written.size == Size{64, 32});
    CHECK(written.warnings.empty());
    CHECK_FALSE(written.has_audio);

    const std::string info = ffprobe("-show_streams a.mp4");
    for (const char* fact :
         {"codec_name=h264", "profile=High", "pix_fmt=yuv420p", "width=64", "height=32",
          "sample_aspect_ratio=1:1", "color_range=tv", "color_space=bt709", "color_primaries=bt709",
          "color_transfer=iec61966-2-1", "chroma_location=center", "avg_frame_rate=30000/1001",
          "nb_frames=7", "duration=0.233567"}) {
        CHECK_THAT(info, has(fmt::format("\n{}\n", fact)));
    }
    const std::string file = read_file("a.mp4");
    CHECK(file.find("moov") < file.find("mdat"));

    const std::string pixels = decode_rgba("-i a.mp4");
    REQUIRE(std::ssize(pixels) == written.size.area() * 4 * 7);
    for (std::size_t index = 0; index < 16; ++index) {
        const std::size_t x = index / 4 * 16 + 8;
        const auto got = static_cast<std::uint8_t>(pixels[4 * x + index % 4]);
        CHECK(std::abs(got - bars[index / 4][index % 4]) <= 4);
    }
}

TEST_CASE("Y4M, and an MP4 at crf 0, hold exactly the converted planes") {
    const Scratch scratch;
    const ImagePtr first = noise(kSize, 1);
    const ImagePtr second = noise(kSize, 2, false);
    const std::string name = GENERATE("a.y4m", "a.mp4");
    const auto sink = open_sink(parse_output(name), {kSize, {120, 1}, {0, 4}, false, 0});
    sink->write({first});
    sink->write({first});
    sink->write({nullptr, std::make_shared<Image>(to_yuv420(*second))});
    sink->write({first});
    const Written written = sink->finish();
    sink->commit();

    std::string expected;
    for (const ImagePtr& each : {first, first, second, first}) {
        expected += bytes_of(to_yuv420(*each));
    }
    CHECK(ffmpeg("-i " + name +
                 " -filter_complex 'extractplanes=y+u+v[y][u][v];[u][v]hstack[c];[y][c]vstack'"
                 " -f rawvideo -") == expected);
    if (name == "a.mp4") {
        REQUIRE(written.warnings.size() == 2);
        CHECK_THAT(written.warnings[0], has("120 frames a second"));
        CHECK_THAT(written.warnings[1], has("lossless H.264"));
    }
}

TEST_CASE("an MP4's audio is the stretch under its frames") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i 'aevalsrc=0.5*sin(3000*t)*gte(t\\,0.75)|0:d=3:s=44100' tone.wav");
    const SinkSettings settings{
        .size = kSize, .fps = {30, 1}, .frames = {15, 31}, .audio = play({.tracks = {"tone.wav"}})};
    CHECK(write_clip("a.mp4", settings, {noise(kSize, 1)}).has_audio);
    const std::string info = ffprobe("-select_streams a -show_streams a.mp4");
    for (const char* fact : {"codec_name=aac", "profile=LC", "sample_rate=48000", "channels=2",
                             "start_pts=0", "duration_ts=25600"}) {
        CHECK_THAT(info, has(fmt::format("\n{}\n", fact)));
    }

    const std::string bytes = ffmpeg("-i a.mp4 -f f32le -");
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    const auto loud = std::ranges::find_if(samples, [](float at) { return std::abs(at) > 0.2F; });
    const auto index = loud - samples.begin();
    CHECK(index % 2 == 0);
    CHECK(static_cast<double>(index) / 2 / 48000 == Approx(0.25).margin(0.002));
}

TEST_CASE("a PNG is exact, and has alpha only if it needs it") {
    const Scratch scratch;
    const bool opaque = GENERATE(true, false);
    const ImagePtr picture = noise(kSize, 1, opaque);
    write_clip("a.png", {kSize, {30, 1}, {9, 10}}, {picture});
    CHECK(decode_rgba("-err_detect crccheck+explode -i a.png") == bytes_of(*picture));
    constexpr std::size_t kColorTypeAt = 25;
    CHECK(read_file("a.png")[kColorTypeAt] == (opaque ? 2 : 6));
}

TEST_CASE("a sequence keeps its numbers, and appears at once") {
    const Scratch scratch;
    const ImagePtr first = noise(kSize, 1);
    const ImagePtr second = noise(kSize, 2, false);
    const auto sink = open_sink(parse_output("f/%03d.png"), {kSize, {30, 1}, {8, 12}});
    for (const ImagePtr& picture : {first, second, second, first}) sink->write({picture});
    sink->finish();
    CHECK_FALSE(fs::exists("f/008.png"));
    sink->commit();

    CHECK(decode_rgba("-start_number 8 -i f/%03d.png -frames 4") ==
          bytes_of(*first) + bytes_of(*second) + bytes_of(*second) + bytes_of(*first));
}

TEST_CASE("every format takes odd names, repeats its bytes and leaves only its file") {
    const Scratch scratch;
    const std::string extension = GENERATE(".MP4", ".WebM", ".MOV", ".Mkv", ".Gif", ".WebP",
                                           ".APNG", ".Json", ".Y4M", ".PNG", "%02d.PNG");
    const SinkSettings settings{kSize, {30, 1}, {0, extension == ".PNG" ? 1 : 3}};
    const std::vector pictures{noise(kSize, 1), noise(kSize, 2)};
    const Written written = write_clip("-a:b %d/- 5%: é" + extension, settings, pictures);
    write_clip("plain/- 5%: é" + extension, settings, pictures);

    const Names names = list_folder("plain");
    CHECK(names.size() == (extension == "%02d.PNG" ? 3 : extension == ".Json" ? 2 : 1));
    std::int64_t bytes = 0;
    for (const std::string& name : names) {
        CHECK(read_file("-a:b %d/" + name) == read_file("plain/" + name));
        bytes += std::ssize(read_file("plain/" + name));
    }
    CHECK(written.bytes == bytes);
}

/// While this lives, files cannot grow past a size, as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        ::getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        ::setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST_CASE("a write that fails, early or at the last byte, is named and leaves the old file") {
    const Scratch scratch;
    const std::string name = GENERATE("0.mp4", "0.webm", "0.mov", "0.mkv", "0.gif", "0.webp",
                                      "0.apng", "0.y4m", "0.png", "%d.png");
    const SinkSettings settings{kSize, {30, 1}, {0, name.ends_with("png") ? 1 : 3}};
    const std::vector pictures{noise(kSize, 1), noise(kSize, 2)};
    const std::int64_t whole = write_clip(name, settings, pictures).bytes;
    const std::string file = list_folder().front();
    write_file(file, "old");

    const std::int64_t room = GENERATE(true, false) ? 10 : whole - 1;
    const auto render_without_room = [&] {
        const FileSizeLimit limit(room);
        write_clip(name, settings, pictures);
    };
    CHECK_THROWS_WITH(render_without_room(), has(file) && has("File too large"));
    CHECK(list_folder() == Names{file});
    CHECK(read_file(file) == "old");
}

TEST_CASE("Y4M into a closed pipe is a failure that says so") {
    const auto render_into_closed_pipe = [] {
        const auto handler = std::signal(SIGPIPE, SIG_IGN);
        const int real_output = ::dup(STDOUT_FILENO);
        std::array<int, 2> ends{};
        expect(::pipe(ends.data()) == 0, "a pipe");
        ::dup2(ends[1], STDOUT_FILENO);
        std::string message;
        try {
            for (const int end : ends) ::close(end);
            write_clip("-", kThreeFrames, {noise(kSize, 1)});
        } catch (const WorkError& error) {
            message = error.what();
        }
        ::dup2(real_output, STDOUT_FILENO);
        ::close(real_output);
        std::signal(SIGPIPE, handler);
        return message;
    };
    CHECK(render_into_closed_pipe() == "cannot write to standard output: Broken pipe");
}

/// The delays that the file states, in hundredths of a second.
std::vector<int> gif_delays(const std::string& name) {
    std::vector<int> delays;
    const std::string file = read_file(name);
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(file.at(at)); };
    const auto table = [&](std::size_t at) { return byte(at) < 128 ? 0 : 6 << byte(at) % 8; };
    for (std::size_t at = 13 + table(10); byte(at) != ';'; ++at) {
        if (byte(at) == '!' && byte(at + 1) == 0xf9)
            delays.push_back(byte(at + 4) + 256 * byte(at + 5));
        at += byte(at) == '!' ? 2 : 11 + table(at + 9);
        while (byte(at) != 0) at += byte(at) + 1;
    }
    return delays;
}

TEST_CASE("a GIF loops, and its file states the delays of merged frames") {
    const Scratch scratch;
    const ImagePtr first = noise(kSize, 1);
    const ImagePtr second = noise(kSize, 2);
    write_clip("a.gif", {kSize, {30, 1}, {5, 11}},
               {first, noise(kSize, 1), second, first, first, first});
    CHECK(gif_delays("a.gif") == std::vector{7, 3, 10});
    CHECK_THAT(read_file("a.gif"), has(std::string("NETSCAPE2.0\3\1\0\0", 15)));

    write_clip("thrice.gif",
               {.size = kSize, .fps = {25, 1}, .frames = {0, 2}, .plays = 3, .hold = 1},
               {first, second});
    CHECK(gif_delays("thrice.gif") == std::vector{4, 104});
    CHECK_THAT(read_file("thrice.gif"), has(std::string("NETSCAPE2.0\3\1\2\0", 15)));
    write_clip("once.gif", {.size = kSize, .fps = {25, 1}, .frames = {0, 1}, .plays = 1}, {first});
    CHECK_THAT(read_file("once.gif"), !has("NETSCAPE"));

    write_clip("still.gif", {kSize, {1, 1}, {0, 700}}, {first});
    CHECK(gif_delays("still.gif") == std::vector{65533, 4467});
}

}  // namespace
}  // namespace retrofx::media
