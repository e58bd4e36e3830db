#include <cmath>
#include <set>
#include <utility>

#include "base/hash.h"
#include "gif/clips.h"

namespace retrofx::gif {
namespace {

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

/// The root mean square, in levels.
double error_of(std::span<const Pixel> shown, const ImagePtr& wanted) {
    double squares = 0;
    for (std::size_t at = 0; at < kArea; ++at) {
        for (int index = 0; index < 3; ++index) {
            squares +=
                std::pow(channel(shown[at], index) - channel(pixels_of(*wanted)[at], index), 2);
        }
    }
    return std::sqrt(squares / (3 * kArea));
}

template <typename Paint>
Pictures filmed(int count, Paint paint) {
    Pictures pictures(count);
    for (int frame = 0; frame < count; ++frame) {
        pictures[frame] = painted([&](int x, int y) { return paint(x, y, frame); });
    }
    return pictures;
}

Pixel waves(int x, int y, int frame) {
    const auto wave = [&](double across, double down) {
        return static_cast<int>(128 + 100 * std::sin(across * (x + 2 * frame) + down * y));
    };
    return rgb(wave(0.05, 0.02), wave(0.03, -0.06), wave(-0.04, 0.01));
}

TEST_CASE("a gradient gets fitted colours and a dither, also after a cut") {
    const auto dusk = [](int x, int y) { return rgb(250 - y, x, 20 + y / 2); };
    const Pictures pictures{painted(sky), painted(dusk)};
    const auto frames = play_frames(encode(pictures, at_quality(100)));
    for (const std::size_t frame : {0, 1}) {
        const auto wanted = pixels_of(*pictures[frame]);
        const std::set<Pixel> colors(frames.at(frame).begin(), frames[frame].end());
        Pixels undithered;
        for (const Pixel pixel : wanted) {
            undithered.push_back(std::ranges::min(colors, {}, [&](Pixel color) {
                return squared(color_of(color) - color_of(pixel));
            }));
        }
        CHECK(banding(undithered, wanted) < 2);
        CHECK(banding(frames[frame], wanted) < 0.9 * banding(undithered, wanted));
    }
}

TEST_CASE("each step of quality buys less error with more bytes") {
    const Pictures pictures = filmed(4, waves);
    std::size_t last_bytes = 0;
    double last_error = 255;
    for (const double quality : {1, 30, 50, 70, 100}) {
        CAPTURE(quality);
        const auto packets = encode(pictures, at_quality(quality));
        const double error = error_of(play_frames(packets).at(3), pictures[3]);
        CHECK(std::exchange(last_bytes, bytes_of(packets)) < bytes_of(packets));
        CHECK(std::exchange(last_error, error) > error);
    }
}

TEST_CASE("a patch that is searched in bands plays as well as one that is not") {
    // Only a patch that follows a large one is split.
    const Pictures pictures = filmed(2, [](int x, int y, int frame) {
        return kBlack | (static_cast<Pixel>(hash(Seed{1}, x, y, frame)) & 0x7f7f7fU);
    });
    const auto packets = encode(pictures);
    REQUIRE(packets[0].bytes.size() > 13000);
    const auto frames = play_frames(packets);
    CHECK(error_of(frames.at(1), pictures[1]) < 1.1 * error_of(frames[0], pictures[0]));
    CHECK(error_of(frames[1], pictures[1]) < 12);
}

TEST_CASE("error does not build up over a long pan") {
    const Pictures pictures = filmed(80, waves);
    const auto frames = play_frames(encode(pictures, at_quality(60)));
    CHECK(error_of(frames.at(79), pictures[79]) < 1.25 * error_of(frames.at(4), pictures[4]));
}

TEST_CASE("faint grain over a still picture costs a fraction of drawing each frame") {
    const Pictures pictures = filmed(24, [](int x, int y, int frame) {
        return sky(x, y) + 0x010101 * static_cast<Pixel>(hash(Seed{1}, x, y, frame) % 4);
    });
    const auto packets = encode(pictures, at_quality(60));
    CHECK(bytes_of(packets) < 24 * bytes_of(encode({pictures[0]}, at_quality(60))) / 4);
    CHECK(error_of(play_frames(packets).at(23), pictures[23]) < 4);
}

TEST_CASE("a one-pixel spark is drawn, and then gone, at the lowest quality") {
    const auto place = [](int frame) { return std::pair(10 + 7 * frame, 5 + 4 * frame); };
    const Pictures pictures = filmed(20, [&](int x, int y, int frame) {
        return std::pair(x, y) == place(frame) ? rgb(255, 255, 255) : sky(x, y);
    });
    const auto frames = play_frames(encode(pictures, at_quality(1)));
    for (int frame = 0; frame < 20; ++frame) {
        CAPTURE(frame);
        const auto is_spark = [](Pixel pixel) { return channel(pixel, 1) > 210; };
        const auto [x, y] = place(frame);
        CHECK(is_spark(frames.at(frame)[y * kSize.width + x]));
        CHECK(std::ranges::count_if(frames[frame], is_spark) == 1);
    }
}

TEST_CASE("transparency is exact around a picture of many colours") {
    const Pictures pictures = filmed(12, [](int x, int y, int frame) {
        return std::hypot(x - 40 - 6 * frame, y - 48) < 30 ? waves(x, y, frame) : kTransparent;
    });
    const auto frames = play_frames(encode(pictures, at_quality(GENERATE(1, 80))));
    for (std::size_t frame = 0; frame < pictures.size(); ++frame) {
        CHECK(std::ranges::equal(frames.at(frame), pixels_of(*pictures[frame]), {}, is_transparent,
                                 is_transparent));
    }
}

TEST_CASE("what holds still is not painted again, even when a new colour arrives") {
    const auto scene = [](int left, Pixel color) {
        return painted([=](int x, int y) { return in_square(x, y, left) ? color : sky(x, y); });
    };
    const Pixel yellow = rgb(255, 255, 0);
    const auto packets =
        encode({scene(10, kBlack), scene(14, kBlack), scene(14, yellow)}, at_quality(50));
    REQUIRE(packets.size() == 3);
    CHECK(packets[1].bytes.size() < packets[0].bytes.size() / 10);

    const Pixels played = play(packets);
    CHECK(squared(color_of(played[2 * kArea + std::size_t{24} * kSize.width + 18]) -
                  color_of(yellow)) < 12);
    int changed = 0;
    for (std::size_t at = 0; at < kArea; ++at)
        changed += played[kArea + at] != played[2 * kArea + at];
    CHECK(changed < 64 + kSize.area() / 50);
}

TEST_CASE("a still picture settles, and a small object on it keeps its colour") {
    const auto tint = [](int frame) { return rgb(130 + 3 * frame, 200, 250); };
    const Pictures pictures = filmed(30, [&](int x, int y, int frame) {
        return std::abs(x - 10 - 4 * frame) < 2 && std::abs(y - 50) < 2 ? tint(frame) : sky(x, y);
    });
    const auto packets = encode(pictures);
    const auto frames = play_frames(packets);
    for (int frame = 5; frame < 30; ++frame) {
        CAPTURE(frame);
        CHECK(packets.at(frame).bytes.size() < 200);
        const Pixel shown = frames[frame][50 * kSize.width + 10 + 4 * frame];
        CHECK(std::abs(channel(shown, 0) - channel(tint(frame), 0)) < 24);
    }
}

TEST_CASE("every colour survives the trip through the encoder's colour space") {
    int wrong = 0;
    for (Pixel color = 0; color <= 0xffffff; color += 97) {
        wrong += pixel_of(color_of(kBlack | color)) != (kBlack | color);
    }
    CHECK(wrong == 0);
}

TEST_CASE("a small figure keeps its tint beside large areas of a similar grey") {
    constexpr Size kLarge{480, 270};
    const auto in_figure = [](int x, int y) { return x / 12 == 20 && y / 12 == 15; };
    const ImagePtr picture = painted(
        [&](int x, int y) {
            if (in_figure(x, y)) return rgb(200, 196, 232);
            return y < 100 ? rgb(190 + x / 20, 200 + y / 8, 210) : sky(x / 3, y / 3);
        },
        kLarge);
    const Pixels played = play(encode({picture}, at_quality(55)));
    double tint = 0;
    for (int at = 0; at < kLarge.area(); ++at) {
        if (!in_figure(at % kLarge.width, at / kLarge.width)) continue;
        tint += channel(played.at(at), 2) - channel(played[at], 1);
    }
    CHECK(std::abs(tint / 144 - (232 - 196)) < 5);
}

TEST_CASE("a smooth area is coded more finely than a textured one") {
    const auto error_with = [](bool is_textured) {
        const ImagePtr picture = painted([&](int x, int y) {
            const auto grain = static_cast<Pixel>(hash(Seed{1}, x, y, 0) % 3);
            const Pixel texture = is_textured && (x + y) % 2 == 0 ? 0x202020 : 0;
            return sky(x / 4, y / 4) + 0x010101 * grain + texture;
        });
        return error_of(play(encode({picture}, at_quality(70))), picture);
    };
    CHECK(error_with(false) < 0.8 * error_with(true));
}

TEST_CASE("a long unchanged stretch does not hide a changed pixel") {
    const auto is_speck = [](int x, int y) { return x == 80 && y % 8 == 0; };
    const Pictures pictures = filmed(3, [&](int x, int y, int frame) {
        // The corners change too, so that the patch covers the whole frame.
        const bool is_corner =
            (x == 0 && y == 0) || (x == kSize.width - 1 && y == kSize.height - 1);
        if (frame == 1 && is_corner) return kBlack;
        return sky(x / 8, y / 4) + (frame == 1 && is_speck(x, y) ? 0x101010 : 0);
    });
    const auto frames = play_frames(encode(pictures, at_quality(90)));
    for (int y = 0; y < kSize.height; y += 8) {
        CAPTURE(y);
        CHECK(std::abs(channel(frames.at(1)[y * kSize.width + 80], 1) - (60 + y / 4 + 16)) < 8);
    }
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

}  // namespace
}  // namespace retrofx::gif
