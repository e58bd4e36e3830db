// jpeg, pixel_sort and datamosh, against answers worked out on the CPU.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <fmt/core.h>

#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// The orthonormal DCT's basis function for one frequency, along one axis.
double basis(int frequency, int position) {
    const double wave = std::cos((2 * (position % 8) + 1) * frequency * std::numbers::pi / 16);
    return frequency == 0 ? std::sqrt(0.125) : wave / 2;
}

/// Grey blocks with one horizontal, one vertical and one very fine coefficient.
Pixels blocks_of(double across, double down, double finest) {
    return Pixels::of({24, 16}, [=](int x, int y) {
        return grey((128 + across * basis(1, x) * basis(0, y) + down * basis(0, x) * basis(1, y) +
                     finest * basis(7, x) * basis(7, y)) *
                    kStep);
    });
}

std::vector<double> greens_in_row(const Pixels& pixels, int y, int from, int until) {
    std::vector<double> greens;
    for (int x = from; x < until; ++x) greens.push_back(pixels.at(x, y).g);
    return greens;
}

/// Smooth enough for a block search to follow, and never the same twice.
Rgba hills_at(int x, int y) {
    return {0.5 + 0.4 * std::sin(0.13 * x + 0.05 * y), 0.5 + 0.4 * std::sin(0.17 * y - 0.04 * x),
            0.5 + 0.4 * std::sin(0.09 * (x + y)), 1};
}

}  // namespace

TEST_CASE("jpeg rounds each DCT coefficient to its step in the standard table") {
    // At quality 50 the three steps are 11, 12 and 99, and at 25 they are twice as large.
    const Pixels input = blocks_of(101, 75, 40);
    CHECK_THAT(render_effect(R"({"type": "jpeg", "quality": 50})", input),
               MatchesImage(blocks_of(99, 72, 0)));
    CHECK_THAT(render_effect(R"({"type": "jpeg", "quality": 25})", input),
               MatchesImage(blocks_of(110, 72, 0)));
}

TEST_CASE("jpeg at quality 100 keeps colours that are constant over 2x2 pixels, at any size") {
    const Pixels input = confetti({11, 7}).enlarged(2);
    CHECK_THAT(render_effect(R"({"type": "jpeg", "quality": 100})", input),
               MatchesImage(input, {.worst = 3.01 * kStep}));
}

TEST_CASE("pixel_sort moves pixels only within their runs, towards brightness order") {
    const Pixels random = confetti({40, 12});
    // Column 20 is too dark to be sorted, so it splits each row into two runs.
    const Pixels input = Pixels::of(random.size(), [&](int x, int y) {
        return grey(x == 20 ? 0 : std::round(80 + 120 * random.at(x, y).g) * kStep);
    });
    const Pixels sorted = render_effect(R"({"type": "pixel_sort", "length": 128})", input);
    for (int y = 0; y < 12; ++y) {
        CHECK(sorted.at(20, y) == kBlack);
        for (const auto& [from, until] : {std::pair{0, 20}, std::pair{21, 40}}) {
            std::vector<double> got = greens_in_row(sorted, y, from, until);
            // A window's edge may split the run once more.
            CHECK(std::is_sorted(std::ranges::is_sorted_until(got), got.end()));
            std::vector<double> expected = greens_in_row(Pixels(input.to_image()), y, from, until);
            std::ranges::sort(got);
            std::ranges::sort(expected);
            CHECK(got == expected);
        }
    }
}

TEST_CASE("pixel_sort sends the brightest pixel in each direction") {
    const auto [direction, x, y] = GENERATE(table<std::string, int, int>(
        {{"right", 2, 1}, {"left", 0, 1}, {"down", 1, 2}, {"up", 1, 0}}));
    Pixels input({3, 3}, grey(0.4));
    input.at(1, 1) = grey(0.8);
    const Pixels sorted = render_effect(
        R"({"type": "pixel_sort", "length": 128, "direction": ")" + direction + "\"}", input);
    CHECK(sorted.at(x, y).g == Approx(0.8));
}

TEST_CASE_METHOD(Scratch,
                 "datamosh moves the old scene by the new one's motion, until a key frame") {
    const Size size{96, 64};
    const Pixels old = confetti(size);
    old.save_png("frames/0.png");
    const auto scene_at = [&](int frame) {
        return Pixels::of(size, [&](int x, int y) { return hills_at(x - 2 * frame, y - frame); });
    };
    for (int frame = 1; frame < 12; ++frame)
        scene_at(frame).save_png(fmt::format("frames/{}.png", frame));
    const std::string preset =
        chain(R"({"path": "frames", "fps": 10})",
              R"({"type": "datamosh", "length": 1, "residual": 0, "heal": 0})");
    const std::vector<Pixels> frames = render_clip(preset, {0, 12});

    CHECK(frames[0] == old);
    CHECK(frames[4].cropped({38, 19}, {24, 24}) == frames[1].cropped({32, 16}, {24, 24}));
    CHECK_FALSE(MatchesImage(scene_at(4), {.worst = 0.3}).match(frames[4]));
    CHECK_THAT(frames[10], MatchesImage(scene_at(10)));
    CHECK(render(preset, 7) == frames[7]);
}

}  // namespace retrofx::test
