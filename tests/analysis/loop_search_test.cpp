#include "analysis/loop_search.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <optional>
#include <random>
#include <vector>

#include "support/catch.h"

namespace retrofx::test {
namespace {

using Shade = std::function<double(int x, int y, int frame)>;

/// Searches a 64x36 clip at 30 frames a second, with noise of a few levels as a codec leaves.
std::optional<FrameRange> loop_of(int count, const Shade& shade) {
    std::minstd_rand random(count);
    std::vector<Image> frames;
    for (int frame = 0; frame < count; ++frame) {
        Image& image = frames.emplace_back(Image::cleared({64, 36}));
        for (int y = 0; y < 36; ++y) {
            for (int x = 0; x < 64; ++x) {
                const double level = 20 + shade(x, y, frame) + static_cast<double>(random() % 4);
                std::fill_n(image.row(y) + std::ptrdiff_t{4} * x, 3,
                            static_cast<std::uint8_t>(level));
            }
        }
    }
    return analysis::best_loop(frames, 30);
}

FrameIndex loop_length(int count, const Shade& shade) {
    return loop_of(count, shade).value_or(FrameRange()).count();
}

double ball(int x, int y, double centre) {
    return 200 * std::clamp(4 - std::hypot(x - centre, y - 18), 0.0, 1.0);
}

Shade pendulum(int period, double phase = 0) {
    return [=](int x, int y, int frame) {
        return ball(x, y,
                    32 + 24 * std::sin(2 * std::numbers::pi * (phase + 1.0 * frame / period)));
    };
}

/// Stripes that scroll by one wavelength in 40 frames.
double stripes(int x, int /*y*/, int frame) {
    return 60 + 60 * std::sin(2 * std::numbers::pi * (x / 16.0 + frame / 40.0));
}

}  // namespace

TEST_CASE("a loop is one whole period, and never the swing back through the same place") {
    for (const double phase : {0.0, 0.1, 0.25}) {
        CAPTURE(phase);
        CHECK(loop_length(70, pendulum(50, phase)) == 50);
        CHECK(loop_length(190, pendulum(50, phase)) == 50);
        CHECK(loop_length(100, pendulum(130, phase)) == 0);
    }
}

TEST_CASE("a clip that is already cut to a loop is kept whole") {
    CHECK(loop_length(50, pendulum(50)) == 50);
    CHECK(loop_length(50, pendulum(50, 0.25)) == 50);
    CHECK(loop_length(51, pendulum(50)) == 50);
    CHECK(loop_length(40, stripes) == 40);
    CHECK(loop_length(50, pendulum(100)) == 0);
    CHECK(loop_length(34, stripes) == 0);
}

TEST_CASE("a short period is repeated to a useful length") {
    const FrameIndex length = loop_length(100, pendulum(12));
    CHECK(length == 36);
}

TEST_CASE("duplicated frames and a ticking score do not hide a loop") {
    const Shade swing = pendulum(48);
    CHECK(loop_length(90, [&](int x, int y, int frame) { return swing(x, y, frame / 3 * 3); }) ==
          48);
    CHECK(loop_length(90, [&](int x, int y, int frame) {
              const bool is_score = x >= 2 && x < 8 && y >= 1 && y < 4;
              return is_score ? (x * 31 + y * 17) * (frame / 5 + 1) % 200 : swing(x, y, frame);
          }) == 48);
}

TEST_CASE("a pause, a still clip and a jumping player make no loop") {
    CHECK(loop_length(120, [](int x, int y, int frame) {
              const int moved = std::min(frame, 25) + std::max(frame - 95, 0);
              const bool blinks = frame / 15 % 2 == 0 && x >= 30 && x < 34 && y == 28;
              return blinks ? 200 : ball(x, y, 6 + moved);
          }) == 0);
    CHECK(loop_length(60, [](int, int, int) { return 0.0; }) == 0);
    CHECK(loop_length(1, stripes) == 0);
    CHECK(loop_length(100, [](int x, int y, int frame) {
              return std::max(stripes(x, y, frame), ball(x, y, 8 + 0.4 * frame));
          }) == 0);
}

}  // namespace retrofx::test
