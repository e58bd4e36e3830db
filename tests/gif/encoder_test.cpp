#include <cmath>

#include "base/hash.h"
#include "gif/clips.h"

namespace retrofx::gif {
namespace {

TEST_CASE("pictures with few colours are exact, as palettes come and go") {
    const int colors = GENERATE(2, 4, 17, 255, 256);
    const auto speckles = [&](Seed seed) {
        return painted([&](int x, int y) {
            return kBlack | static_cast<Pixel>(hash(seed, hash(seed, x, y) % colors));
        });
    };
    const Pictures pictures{speckles(1), speckles(2), speckles(1)};
    CHECK(first_difference(
              play(encode(pictures, {.fps = {25, 1}, .opaque = colors == 256, .quality = 80})),
              pictures) == -1);
}

TEST_CASE("a single pixel is a GIF") {
    const Pictures pictures{painted(sky, {1, 1})};
    CHECK(first_difference(play(encode(pictures)), pictures) == -1);
}

TEST_CASE("a sprite that moves over transparency leaves no ghost") {
    const auto sprite = [](int left) {
        return painted([=](int x, int y) {
            if (in_square(x, y, left)) return rgb(255, 8 * (x - left), 0);
            return y == 24 || y == 60 ? rgb(0, 0, 255) : kTransparent;
        });
    };
    const ImagePtr nothing = painted([](int, int) { return kTransparent; });
    const ImagePtr full = painted([](int, int) { return rgb(0, 0, 255); });
    const Pictures pictures{nothing, sprite(3), sprite(7), sprite(90),
                            full,    sprite(3), nothing,   full};
    CHECK(first_difference(joined(play_frames(encode(pictures))), pictures) == -1);
}

TEST_CASE("a sprite that moves over transparency does not redraw what holds still") {
    Pictures pictures(20);
    for (int frame = 0; frame < 20; ++frame) {
        pictures[frame] = painted([=](int x, int y) {
            if (y > 40) return rgb(static_cast<int>(hash(Seed{1}, x, y) % 8), 0, 0);
            return in_square(x, y, 2 * frame) ? kBlack : kTransparent;
        });
    }
    const auto packets = encode(pictures);
    CHECK(first_difference(joined(play_frames(packets)), pictures) == -1);
    CHECK(bytes_of(packets) < 3 * packets[0].bytes.size());
}

TEST_CASE("faint specks stay exact in a large flat picture, where strings grow long") {
    const auto specks = [](int x, int y) {
        return rgb(y == 700 && (x == 100 || x == 102) ? 41 : 40, 0, 0);
    };
    const Pictures pictures{painted(specks, {1280, 720})};
    CHECK(first_difference(play(encode(pictures)), pictures) == -1);
}

TEST_CASE("a handful of colours stays exact at any quality") {
    const auto speckles = [](Seed seed) {
        return painted(
            [=](int x, int y) { return rgb(100 + static_cast<int>(hash(seed, x, y) % 16), 0, 0); });
    };
    const Pictures pictures{speckles(1), speckles(2)};
    CHECK(first_difference(play(encode(pictures, at_quality(1))), pictures) == -1);
}

TEST_CASE("the size has no jump below the quality at which pictures turn exact") {
    const auto noise = [](Seed seed) {
        return painted([=](int x, int y) {
            const int level = 64 + static_cast<int>(hash(seed, x, y) % 100);
            return rgb(level, level, level);
        });
    };
    const Pictures pictures{noise(1), noise(2)};
    const auto bytes_at = [&](double quality) {
        return static_cast<double>(bytes_of(encode(pictures, at_quality(quality))));
    };
    REQUIRE(bytes_at(80) > 1.4 * bytes_at(75));
    for (int fifths = 375; fifths < 400; ++fifths) {
        CAPTURE(fifths / 5.0);
        CHECK(bytes_at((fifths + 1) / 5.0) < 1.15 * bytes_at(fifths / 5.0));
    }
}

TEST_CASE("an exact picture that follows a fitted one keeps none of its error") {
    const ImagePtr flat = painted([](int, int) { return sky(80, 48); });
    const auto frames = play_frames(encode({painted(sky), flat}));
    CHECK(frames.at(1) == Pixels(kArea, sky(80, 48)));
}

TEST_CASE("a small change costs a small patch, with no colour table of its own") {
    const auto scene = [](int left) {
        return painted([=](int x, int y) {
            const auto shade =
                static_cast<int>(hash(Seed{1}, x - (in_square(x, y, left) ? 1 : 0), y) % 200);
            return rgb(shade, 255 - shade, 0);
        });
    };
    const Pictures pictures{scene(-8), scene(30)};
    const auto packets = encode(pictures);
    CHECK(first_difference(play(packets), pictures) == -1);
    // 64 codes of nine bits, and the patch's headers. A table would add three bytes a colour.
    CHECK(packets.at(1).bytes.size() < 72 + 30);
}

TEST_CASE("equal frames become one, and the last takes the hold") {
    const ImagePtr red = painted([](int, int) { return rgb(255, 0, 0); });
    const auto packets = encode({painted(sky), painted(sky), painted(sky), red, red},
                                {.fps = {25, 1}, .hold_seconds = 1.5});
    REQUIRE(packets.size() == 2);
    CHECK(packets[0].delay_cs == 12);
    CHECK(packets[1].delay_cs == 158);
}

TEST_CASE("above 50 frames a second, the last frame is still the one that stays") {
    Pictures pictures(GENERATE(6, 7, 12));
    for (int frame = 0; frame < std::ssize(pictures); ++frame) {
        pictures[frame] = painted([=](int, int) { return rgb(frame, 0, 0); }, {1, 1});
    }
    CHECK(play(encode(pictures, {.fps = {60, 1}})).back() == pixels_of(*pictures.back())[0]);
}

TEST_CASE("packets trail the pictures by a bounded number of frames") {
    constexpr int kCount = 300;
    int delivered = 0;
    int furthest_behind = 0;
    Encoder encoder({{2, 2}, {25, 1}, kCount}, [&](const Packet&) { ++delivered; });
    for (int frame = 0; frame < kCount; ++frame) {
        encoder.add(painted([=](int, int) { return rgb(frame % 256, 0, 0); }, {2, 2}));
        furthest_behind = std::max(furthest_behind, frame - delivered);
    }
    CHECK(furthest_behind < 40);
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
    const auto packets = encode(pictures, {.fps = fps});
    std::int64_t total_cs = 0;
    std::int64_t min_cs = 1000;
    for (const Packet& packet : packets) {
        total_cs += packet.delay_cs;
        min_cs = std::min(min_cs, packet.delay_cs);
    }
    CHECK(min_cs >= 2);
    CHECK(total_cs == std::max(2L, std::lround(100 * count / fps.value())));
    CHECK(std::ssize(packets) == std::min<std::int64_t>(count, total_cs / 2));
}

}  // namespace
}  // namespace retrofx::gif
