#include <cmath>
#include <sstream>

#include <webp/demux.h>

#include "base/error.h"
#include "sink_fixture.h"
#include "support/catch.h"

namespace retrofx::media {
namespace {

using namespace test;

constexpr Size kSize{101, 67};

struct Played {
    std::vector<std::string> pictures;
    std::vector<double> ends;  ///< In seconds.
    int plays = 0;
};

Played play_webp(const std::string& name) {
    const std::string file = read_file(name);
    const WebPData data{reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    WebPAnimInfo info;
    REQUIRE(WebPAnimDecoderGetInfo(decoder.get(), &info) != 0);

    Played played{.plays = static_cast<int>(info.loop_count)};
    while (WebPAnimDecoderHasMoreFrames(decoder.get()) != 0) {
        std::uint8_t* canvas = nullptr;
        int end_ms = 0;
        REQUIRE(WebPAnimDecoderGetNext(decoder.get(), &canvas, &end_ms) != 0);
        played.pictures.emplace_back(reinterpret_cast<const char*>(canvas),
                                     std::size_t{4} * info.canvas_width * info.canvas_height);
        played.ends.push_back(end_ms / 1000.0);
    }
    return played;
}

Played play_apng(const std::string& name) {
    const std::string file = read_file(name);
    Played played{.plays = file.at(file.find("acTL") + 11)};
    std::istringstream delays(
        run("ffprobe -v error -of csv=p=0 -show_entries packet=duration_time " + name).out);
    double end = 0;
    for (double delay = 0; delays >> delay;) played.ends.push_back(end += delay);
    CHECK(static_cast<std::size_t>(file.at(file.find("acTL") + 7)) == played.ends.size());

    const std::string all = decode_rgba("-err_detect crccheck+explode -i " + name);
    for (std::size_t at = 0; at < all.size(); at += kSize.area() * 4) {
        played.pictures.push_back(all.substr(at, kSize.area() * 4));
    }
    return played;
}

/// The colour of a transparent pixel is the encoder's choice, so it is given as black.
Played play(const std::string& name) {
    Played played = name.ends_with("webp") ? play_webp(name) : play_apng(name);
    for (std::string& pixels : played.pictures) {
        for (std::size_t at = 0; at < pixels.size(); at += 4) {
            if (pixels[at + 3] == 0) pixels.replace(at, 3, 3, '\0');
        }
    }
    return played;
}

/// How much brighter the first is, in levels, on average over the colour channels.
double mean_lead(const std::string& one, const std::string& other) {
    double sum = 0;
    for (std::size_t at = 0; at < one.size(); ++at) {
        sum += static_cast<std::uint8_t>(one[at]) - static_cast<std::uint8_t>(other.at(at));
    }
    return sum / (0.75 * static_cast<double>(one.size()));
}

/// Each frame must end on the nearest whole millisecond.
void check_ends(const Played& played, const std::vector<double>& ends) {
    REQUIRE(played.ends.size() == ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i) {
        CHECK(1000 * played.ends[i] == Approx(std::round(1000 * ends[i])).epsilon(0).margin(0.05));
    }
}

/// `ground` with a square of six pixels at each corner given.
ImagePtr marked(const ImagePtr& ground, const std::vector<Offset>& corners, Rgba color) {
    return painted(ground->size(), [&](int x, int y) {
        const auto covers = [&](Offset at) {
            return x >= at.x && x < at.x + 6 && y >= at.y && y < at.y + 6;
        };
        return std::ranges::any_of(corners, covers) ? color : ground->row<Rgba>(y)[x];
    });
}

ImagePtr waves(int brighter = 0) {
    return painted(kSize, [&](int x, int y) {
        const auto level = [&](double phase) {
            return static_cast<std::uint8_t>(110 + brighter + 70 * std::sin(phase));
        };
        return Rgba{level(x / 23.0), level(y / 19.0), level((x + y) / 31.0), 255};
    });
}

TEST_CASE("APNG, and WebP at quality 100, are exact as things move, fade and vanish") {
    const Scratch scratch;
    const std::string name = GENERATE("a.apng", "a.webp");
    const bool opaque = GENERATE(true, false);
    const std::string speed = GENERATE("ultrafast", "veryfast");
    CAPTURE(name, opaque, speed);
    const ImagePtr ground = noise(kSize, 1);
    const ImagePtr second = marked(ground, {{1, 2}, {97, 63}}, {255, 0, 0, 255});
    std::vector pictures{ground, second, marked(second, {{51, 33}}, {0, 9, 200, 255}), waves()};
    if (!opaque) {
        pictures.push_back(marked(waves(), {{20, 3}, {80, 50}}, {0, 200, 9, 100}));
        pictures.push_back(marked(waves(), {{21, 3}, {80, 51}}, {}));
        pictures.push_back(waves());
    }
    write_clip(name,
               {.size = kSize,
                .fps = {30, 1},
                .frames = {0, std::ssize(pictures)},
                .opaque = opaque,
                .speed = speed,
                .quality = 100},
               pictures);

    const Played played = play(name);
    REQUIRE(played.pictures.size() == pictures.size());
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        CAPTURE(i);
        CHECK(worst_difference(played.pictures[i], bytes_of(*pictures[i])) == 0);
    }
}

TEST_CASE("WebP and APNG merge equal frames, hold the last and count their plays") {
    const Scratch scratch;
    const std::string name = GENERATE("a.apng", "a.webp");
    CAPTURE(name);
    const ImagePtr first = noise(kSize, 1);
    const ImagePtr second = noise(kSize, 2);
    SinkSettings settings{kSize, {30, 1}, {5, 12}};
    const std::vector pictures{first, noise(kSize, 1), second, first, second, second, second};

    write_clip(name, settings, pictures);
    check_ends(play(name), {2 / 30.0, 3 / 30.0, 4 / 30.0, 7 / 30.0});
    CHECK(play(name).plays == 0);

    settings.plays = 3;
    settings.hold = 1.25;
    write_clip(name, settings, pictures);
    check_ends(play(name), {2 / 30.0, 3 / 30.0, 4 / 30.0, 7 / 30.0 + 1.25});
    CHECK(play(name).plays == 3);
}

TEST_CASE("WebP and APNG state no delay that is too short to play or too long to fit") {
    const Scratch scratch;
    const std::string name = GENERATE("a.apng", "a.webp");
    CAPTURE(name);
    const std::vector pictures{noise(kSize, 1), noise(kSize, 2), noise(kSize, 3)};
    const Written fast = write_clip(name, {kSize, {100, 1}, {0, 7}}, pictures);
    check_ends(play(name), {0.02, 0.04, 0.07});
    REQUIRE(fast.warnings.size() == 1);
    CHECK_THAT(fast.warnings[0], has("one frame in 2"));

    write_clip(name, {kSize, {1, 100}, {0, 180}}, {pictures[0]});
    check_ends(play(name), {9000, 18000});
}

TEST_CASE("two small changes far apart cost little, and leave no seams in a lossy WebP") {
    const Scratch scratch;
    const std::string name = GENERATE("a.apng", "a.webp");
    CAPTURE(name);
    const ImagePtr ground = noise(kSize, 1);
    const std::vector<Offset> corners{{1, 2}, {92, 58}};
    const Written still = write_clip(name, {kSize, {30, 1}, {0, 1}, true}, {ground});
    const Written animated = write_clip(name, {kSize, {30, 1}, {0, 2}, true},
                                        {ground, marked(ground, corners, {255, 0, 0, 255})});
    CHECK(animated.bytes < still.bytes * 5 / 4);

    const ImagePtr lit = painted(kSize, [dim = waves(), bright = waves(6)](int x, int y) {
        return ((x / 20 + y / 20) % 3 == 0 ? bright : dim)->row<Rgba>(y)[x];
    });
    write_clip(name, {.size = kSize, .fps = {30, 1}, .frames = {0, 2}, .quality = 95},
               {waves(), lit});
    CHECK(worst_difference(play(name).pictures.at(1), bytes_of(*lit)) <= 10);
}

TEST_CASE("a lossy WebP follows a fade too slow to draw each frame") {
    const Scratch scratch;
    std::vector<ImagePtr> fade(40);
    for (int step = 0; step < 40; ++step) fade[step] = waves(step);
    write_clip("a.webp", {kSize, {30, 1}, {0, 40}}, fade);
    const Played played = play("a.webp");
    CHECK(played.pictures.size() == 20);
    CHECK(mean_lead(bytes_of(*fade.back()), played.pictures.back()) == Approx(1).margin(1));
}

TEST_CASE("WebP and APNG spend no frame on a change that is hidden") {
    const Scratch scratch;
    const std::string name = GENERATE("a.apng", "a.webp");
    CAPTURE(name);
    const auto hiding = [](Seed seed) {
        return painted(kSize, [hidden = noise(kSize, seed)](int x, int y) {
            Rgba pixel = hidden->row<Rgba>(y)[x];
            pixel[3] = 0;
            return pixel;
        });
    };
    write_clip(name, {kSize, {10, 1}, {0, 3}}, {hiding(1), hiding(2), waves()});
    check_ends(play(name), {0.2, 0.3});
}

TEST_CASE("a lossy WebP keeps alpha, and pixel art, exactly") {
    const Scratch scratch;
    const ImagePtr art = painted(kSize, [](int x, int y) {
        return (x + y / 3) % 2 == 0 ? Rgba{255, 0, 90, 255} : Rgba{0, 200, 255, 128};
    });
    const ImagePtr veil = noise(kSize, 1, false);
    write_clip("a.webp", {kSize, {30, 1}, {0, 2}}, {art, veil});
    const Played played = play("a.webp");
    CHECK(worst_difference(played.pictures.at(0), bytes_of(*art)) == 0);

    const auto alpha_of = [](const std::string& pixels) {
        std::string alpha;
        for (std::size_t at = 3; at < pixels.size(); at += 4) alpha += pixels[at];
        return alpha;
    };
    CHECK(worst_difference(alpha_of(played.pictures.at(1)), alpha_of(bytes_of(*veil))) == 0);
}

TEST_CASE("an image too wide for WebP is refused before any work") {
    const Scratch scratch;
    CHECK_THROWS_AS(open_sink(parse_output("a.webp"), {{16384, 2}, {30, 1}, {0, 1}}), InputError);
}

}  // namespace
}  // namespace retrofx::media
