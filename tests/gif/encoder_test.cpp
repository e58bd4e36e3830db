#include "gif/encoder.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/hash.h"
#include "base/pending_file.h"
#include "gif/quantize.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::gif {
namespace {

using Pictures = std::vector<ImagePtr>;
using Pixels = std::vector<Pixel>;

constexpr Size kSize{161, 97};
constexpr std::size_t kArea = std::size_t{kSize.width} * kSize.height;

Pixel rgb(int red, int green, int blue) {
    return kBlack | red | green << 8 | blue << 16;
}

template <typename Paint>
ImagePtr painted(Paint paint, Size size = kSize) {
    auto picture = std::make_shared<Image>(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) picture->row<Pixel>(y)[x] = paint(x, y);
    }
    return picture;
}

Pixel sky(int x, int y) {
    return rgb(40 + x, 60 + y, 200 - y);
}

bool in_square(int x, int y, int left) {
    return x >= left && x < left + 8 && y >= 20 && y < 28;
}

std::vector<Packet> encode(const Pictures& pictures, bool opaque = false, Rational fps = {25, 1}) {
    std::vector<Packet> packets;
    Encoder encoder({pictures[0]->size(), fps, std::ssize(pictures), opaque},
                    [&](const Packet& packet) { packets.push_back(packet); });
    for (const ImagePtr& picture : pictures) encoder.add(picture);
    encoder.finish();
    return packets;
}

/// What FFmpeg shows for each packet, one screen after another.
Pixels play(const std::vector<Packet>& packets) {
    const test::Scratch scratch;
    std::string file;
    for (const Packet& packet : packets) file.append(packet.bytes.begin(), packet.bytes.end());
    write_file("a.gif", file + ';');
    const std::string bytes =
        test::ffmpeg("-i a.gif -fps_mode passthrough -f rawvideo -pix_fmt rgba -");
    Pixels pixels(bytes.size() / sizeof(Pixel));
    std::memcpy(pixels.data(), bytes.data(), bytes.size());
    std::ranges::replace_if(
        pixels, [](Pixel pixel) { return pixel < kBlack; }, kClear);
    return pixels;
}

/// Where the played pixels first differ from the pictures', or -1.
std::ptrdiff_t first_difference(const Pixels& played, const Pictures& pictures) {
    Pixels wanted;
    for (const ImagePtr& picture : pictures) {
        wanted.insert(wanted.end(), pixels_of(*picture).begin(), pixels_of(*picture).end());
    }
    return played == wanted ? -1 : std::ranges::mismatch(played, wanted).in1 - played.begin();
}

TEST_CASE("pictures with few colours are exact, as palettes come and go") {
    const int colors = GENERATE(2, 4, 17, 255, 256);
    const auto speckles = [&](Seed seed) {
        return painted([&](int x, int y) {
            return kBlack | static_cast<Pixel>(hash(seed, hash(seed, x, y) % colors));
        });
    };
    const Pictures pictures{speckles(1), speckles(2), speckles(1)};
    CHECK(first_difference(play(encode(pictures, colors == 256)), pictures) == -1);
}

TEST_CASE("a single pixel is a GIF") {
    const Pictures pictures{painted(sky, {1, 1})};
    CHECK(first_difference(play(encode(pictures)), pictures) == -1);
}

TEST_CASE("a sprite that moves over transparency leaves no ghost") {
    const auto sprite = [](int left) {
        return painted([=](int x, int y) {
            if (in_square(x, y, left)) return rgb(255, 8 * (x - left), 0);
            return y == 24 || y == 60 ? rgb(0, 0, 255) : kClear;
        });
    };
    const ImagePtr nothing = painted([](int, int) { return kClear; });
    const ImagePtr full = painted([](int, int) { return rgb(0, 0, 255); });
    const Pictures pictures{nothing, sprite(3), sprite(7), sprite(90),
                            full,    sprite(3), nothing,   full};
    CHECK(first_difference(play(encode(pictures)), pictures) == -1);
}

/// The typical error in the mean of a 4x4 block. Bands show in it, and a dither cancels.
double banding(std::span<const Pixel> shown, std::span<const Pixel> wanted) {
    double squares = 0;
    int count = 0;
    for (int top = 0; top + 4 <= kSize.height; top += 4) {
        for (int left = 0; left + 4 <= kSize.width; left += 4) {
            for (int index = 0; index < 3; ++index, ++count) {
                double error = 0;
                for (int cell = 0; cell < 16; ++cell) {
                    const int at = (top + cell / 4) * kSize.width + left + cell % 4;
                    error += channel(shown[at], index) - channel(wanted[at], index);
                }
                squares += std::pow(error / 16, 2);
            }
        }
    }
    return std::sqrt(squares / count);
}

TEST_CASE("a gradient gets fitted colours and a dither, also after a cut") {
    const auto dusk = [](int x, int y) { return rgb(250 - y, x, 20 + y / 2); };
    const Pictures pictures{painted(sky), painted(dusk)};
    const Pixels played = play(encode(pictures));
    REQUIRE(played.size() == 2 * kArea);

    for (const std::size_t frame : {0, 1}) {
        const auto wanted = pixels_of(*pictures[frame]);
        const Pixels colors = fit_colors(*pictures[frame], 255);
        Pixels undithered;
        for (const Pixel color : wanted) undithered.push_back(colors[nearest(colors, color)]);
        CHECK(banding(undithered, wanted) < 2);
        CHECK(banding(std::span(played).subspan(frame * kArea), wanted) <
              0.75 * banding(undithered, wanted));
    }
}

TEST_CASE("what holds still is not painted again, even when a new colour arrives") {
    const auto scene = [](int left, Pixel color) {
        return painted([=](int x, int y) { return in_square(x, y, left) ? color : sky(x, y); });
    };
    const Pixel yellow = rgb(255, 255, 0);
    const auto packets = encode({scene(10, kBlack), scene(14, kBlack), scene(14, yellow)});
    REQUIRE(packets.size() == 3);
    CHECK(packets[1].bytes.size() < 100);

    const Pixels played = play(packets);
    CHECK(played[2 * kArea + std::size_t{24} * kSize.width + 18] == yellow);
    int changed = 0;
    for (std::size_t at = 0; at < kArea; ++at)
        changed += played[kArea + at] != played[2 * kArea + at];
    CHECK(changed < 64 + kSize.area() / 50);
}

TEST_CASE("a slow fade does not fall behind") {
    Pictures pictures;
    for (int step = 0; step < 20; ++step) {
        pictures.push_back(painted([=](int x, int y) { return sky(x, y) + step * 0x010101; }));
    }
    const Pixels played = play(encode(pictures));
    double lag = 0;
    for (std::size_t at = 0; at < kArea; ++at) {
        lag += channel(pixels_of(*pictures.back())[at], 1) -
               channel(played[played.size() - kArea + at], 1);
    }
    CHECK(std::abs(lag / kArea) < 2.5);
}

TEST_CASE("delays are at least 20 ms and add up to the clip's length") {
    const Rational fps =
        GENERATE(Rational{1, 3}, Rational{24, 1}, Rational{30000, 1001}, Rational{50, 1},
                 Rational{51, 1}, Rational{60, 1}, Rational{1000, 1});
    const int count = GENERATE(1, 2, 3, 61, 120);
    CAPTURE(fps.value(), count);
    Pictures pictures;
    for (int frame = 0; frame < count; ++frame) {
        pictures.push_back(painted([=](int, int) { return rgb(frame, 0, 0); }, {2, 2}));
    }
    const auto packets = encode(pictures, true, fps);
    std::int64_t total_cs = 0;
    std::int64_t least_cs = 1000;
    for (const Packet& packet : packets) {
        total_cs += packet.delay_cs;
        least_cs = std::min(least_cs, packet.delay_cs);
    }
    CHECK(least_cs >= 2);
    CHECK(total_cs == std::max(2L, std::lround(100 * count / fps.value())));
    CHECK(std::ssize(packets) == std::min<std::int64_t>(count, total_cs / 2));
}

}  // namespace
}  // namespace retrofx::gif
