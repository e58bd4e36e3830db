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

TEST_CASE("a glitch that does not wrap brings nothing in from the other side") {
    const Pixels input = Pixels::of({64, 32}, [](int x, int) { return x < 32 ? kBlack : kWhite; });
    const auto left_edge = [&](const std::string& wrap) {
        const std::string effect =
            R"({"type": "glitch", "at": 0, "steps": 3, "band": 32, "min_offset": 3,
                                       "max_offset": 5, "wrap": )" +
            wrap + '}';
        double sum = 0;
        for (const Pixels& frame : render_effect_clip(effect, input, {0, 4})) {
            const Rgba mean = frame.cropped({0, 0}, {1, 32}).mean();
            sum += mean.r + mean.g + mean.b;
        }
        return sum;
    };
    CHECK(left_edge("true") > 0);
    CHECK(left_edge("false") == 0);
}

TEST_CASE("a glitch's fringe over white takes away no more than its light adds") {
    const Pixels bar =
        Pixels::of({64, 16}, [](int x, int) { return x / 8 == 4 ? grey(0.3) : kClear; });
    const Pixels torn = render_effect(
        R"({"type": "glitch", "at": 0, "band": 16, "min_offset": 12, "max_offset": 12})", bar, 2);
    int fringes = 0;
    for (const Rgba pixel : torn.all()) {
        const Rgba light = pixel.premultiplied();
        if (std::abs(light.r + light.g + light.b - 0.3) > 0.02) continue;
        CHECK(pixel.a == Approx(0.3).margin(2 * kStep));
        ++fringes;
    }
    CHECK(fringes > 0);
}

TEST_CASE(
    "a glitch's blocks move the share of the picture that is asked for, and hits move it all") {
    const Pixels input = confetti({200, 200});
    const auto moved_share = [&](const std::string& keys) {
        const Pixels torn = render_effect(
            R"({"type": "glitch", "at": 0, "steps": 1, "step": 1, "band": 4, "max_offset": 30, )" +
                keys + '}',
            input, 2);
        int moved = 0;
        for (std::size_t i = 0; i < input.all().size(); ++i)
            moved += torn.all()[i] == input.all()[i] ? 0 : 1;
        return moved / 40000.0;
    };
    CHECK(moved_share(R"("blocks": 0.3)") == Approx(0.3).margin(0.06));
    CHECK(moved_share(R"("hits": 1)") > 0.99);
}

}  // namespace retrofx::test
