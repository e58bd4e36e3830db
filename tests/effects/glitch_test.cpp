#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/render/render.h"

namespace retrofx::test {
namespace {

using std::numbers::pi;

constexpr Size kSize{64, 40};

std::string glitch(const std::string& keys) {
    return R"({"type": "glitch", )" + keys + "}";
}

/// How far right one channel of a row has moved, found by trying every shift; -1 if none fits.
int shift_of(const Pixels& torn, const Pixels& whole, int y, int channel) {
    const int width = whole.size().width;
    for (int shift = 0; shift < width; ++shift) {
        int x = 0;
        while (x < width && torn.at((x + shift) % width, y)[channel] == whole.at(x, y)[channel])
            ++x;
        if (x == width) return shift;
    }
    return -1;
}

}  // namespace

TEST_CASE("glitch shifts accumulate by its formula, and then reset") {
    // A full-height band and a single rate remove all randomness.
    const Pixels input = confetti(kSize);
    const std::vector<Pixels> frames = render_effect_clip(
        glitch(R"("at": 0.1, "step": 0.1, "steps": 8, "period": 6, "band": 40, "min_rate": 0.3,
                  "rate_spread": 0)"),
        input, {0, 11}, {.sets = {"fps=10"}});

    double sum = 0;
    for (int step = 1; step <= 8; ++step) {
        sum += (10 + 30 * std::sin(pi * (step % 6) / 6)) * std::sin(2 * pi * 0.3 * step);
        const int shift = static_cast<int>(std::lround(sum)) % 64;
        const auto color = [&](int x, int y) { return input.at((x - shift + 128) % 64, y); };
        CAPTURE(step);
        CHECK_THAT(frames[step], MatchesImage(Pixels::of(kSize, color), kExactly));
    }
    for (const int frame : {0, 9, 10}) CHECK_THAT(frames[frame], MatchesImage(input, kExactly));
}

TEST_CASE("each step of a glitch tears one band, near the last, and each channel its own way") {
    const Pixels input = confetti({64, 300});
    const std::vector<Pixels> frames =
        render_effect_clip(glitch(R"("at": [0], "band": 6)"), input, {0, 30}, {.sets = {"fps=25"}});
    int last_top = -1;
    int channels_parted = 0;
    for (int step = 1; step <= 30; ++step) {
        const Pixels& before = step == 1 ? input : frames[step - 2];
        std::vector<int> rows;
        for (int y = 0; y < 300; ++y) {
            const auto shift = [&](int channel) {
                return shift_of(frames[step - 1], before, y, channel);
            };
            REQUIRE(std::min({shift(0), shift(1), shift(2)}) >= 0);
            if (shift(0) + shift(1) + shift(2) > 0) rows.push_back(y);
            if (shift(0) != shift(1)) ++channels_parted;
        }
        CAPTURE(step, rows);
        REQUIRE(rows.size() == 6);
        CHECK(rows.back() - rows.front() == 5);
        if (step > 1) CHECK(std::abs(rows.front() - last_top) <= 10 * std::sqrt(31 - step));
        last_top = rows.front();
    }
    CHECK(channels_parted > 150);
}

TEST_CASE("a glitch is the same at any frame rate, and differs by seed") {
    const Pixels input = confetti(kSize);
    const std::string effect = glitch(R"("every": 1.3, "wave": 3, "max_offset": "10 + 20 * t")");
    const Pixels slow = render_effect(effect, input, 14, {.sets = {"fps=7"}});
    CHECK(slow != input);
    CHECK(slow == render_effect(effect, input, 120, {.sets = {"fps=60"}}));
    CHECK(slow != render_effect(effect, input, 14, {.sets = {"fps=7", "seed=1"}}));
}

TEST_CASE("in a loop, a glitch that crosses the end wraps to the start") {
    const Pixels input = confetti(kSize);
    const std::string effect = glitch(R"("at": [3.5])");
    const Pixels carried = render_effect(effect, input, 3, {.sets = {"loop=true"}});
    CHECK(carried != input);
    CHECK(carried == render_effect(effect, input, 123, {.sets = {"duration=5"}}));
}

}  // namespace retrofx::test
