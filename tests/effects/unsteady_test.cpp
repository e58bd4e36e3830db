// shake, flicker and roll.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/ops/smooth_noise.h"
#include "support/render/render.h"

namespace retrofx::test {
namespace {

/// A white square in the middle.
Pixels marker() {
    return Pixels::of({64, 48}, [](int x, int y) {
        return x >= 28 && x < 36 && y >= 20 && y < 28 ? kWhite : kBlack;
    });
}

/// How far the light's centre of mass is from the middle.
Vec2 offset_of(const Pixels& pixels) {
    Vec2 sum;
    for (int y = 0; y < 48; ++y) {
        for (int x = 0; x < 64; ++x) sum = sum + Vec2{x - 31.5, y - 23.5} * pixels.at(x, y).g;
    }
    return sum * (1 / (pixels.mean().g * 64 * 48));
}

}  // namespace

TEST_CASE("smooth noise is smooth and bounded, and loops even at an animated rate") {
    const scene::Clock clock{
        .fps = {100, 1}, .frames = {0, 330}, .duration = 3.3, .loop_seconds = 3.3};
    const auto quickening = [](FrameIndex frame) { return 1 + static_cast<double>(frame) / 330; };
    for (const graph::Signal& rate : {graph::Signal(1.7), graph::Signal::animated(quickening)}) {
        const effects::SmoothNoise wander(clock, rate, 7);
        double furthest = 0;
        double longest_step = 0;
        for (FrameIndex frame = 0; frame < 330; ++frame) {
            const double now = wander.at(frame, 0);
            furthest = std::max(furthest, std::abs(now));
            longest_step = std::max(longest_step, std::abs(wander.at((frame + 1) % 330, 0) - now));
        }
        CHECK(furthest > 0.5);
        CHECK(furthest <= 1);
        // Knots differ by at most 2, and here at most 4 pass in a second.
        CHECK(longest_step < 0.08);
        CHECK(std::abs(wander.at(330, 0) - wander.at(0, 0)) < 1e-9);
    }
}

TEST_CASE("shake moves the picture along its axes, by up to its amount") {
    Vec2 furthest;
    for (const Pixels& frame : render_effect_clip(
             R"({"type": "shake", "amount": 6, "axes": [1, 0.5], "edges": "mirror"})", marker(),
             {0, 60})) {
        const Vec2 offset = offset_of(frame);
        furthest = {std::max(furthest.x, std::abs(offset.x)),
                    std::max(furthest.y, std::abs(offset.y))};
    }
    CHECK(furthest.x > 4.5);
    CHECK(furthest.x < 6.05);
    CHECK(furthest.y > 2.25);
    CHECK(furthest.y < 3.05);
}

TEST_CASE("shake exposes no edge unless it is asked to") {
    // Were the edge repeated, two neighbours on a steep ramp would be alike.
    const Pixels input = ramps({24, 16});
    const auto repeats_an_edge = [](const Pixels& frame) {
        return frame.at(0, 0).r == frame.at(2, 0).r || frame.at(23, 15).r == frame.at(21, 15).r ||
               frame.at(23, 0).g == frame.at(23, 2).g || frame.at(0, 15).g == frame.at(0, 13).g;
    };
    const std::string shake = R"({"type": "shake", "amount": 3, "rotation": 10})";
    CHECK(std::ranges::none_of(render_effect_clip(shake, input, {0, 60}), repeats_an_edge));

    const std::vector<Pixels> bare =
        render_effect_clip(shake, input, {0, 60}, {.sets = {"shake.edges=transparent"}});
    CHECK(std::ranges::any_of(bare, repeats_an_edge));
    CHECK(std::ranges::any_of(bare, [](const Pixels& frame) { return frame.at(0, 8).a == 0; }));
}

TEST_CASE("shake leaves the picture alone once its amount has died away") {
    const Pixels input = confetti({16, 12});
    CHECK_THAT(
        render_effect(R"({"type": "shake", "amount": {"keys": [[0, 4], [0.5, 0]]}})", input, 20),
        MatchesImage(input));
}

TEST_CASE("flicker varies by up to its amount, and keeps the mean brightness and alpha") {
    const std::vector<Pixels> frames =
        render_effect_clip(R"({"type": "flicker", "amount": 0.2, "rate": 40})",
                           Pixels({2, 2}, {0.6, 0.6, 0.6, 0.4}), {0, 120});
    double sum = 0;
    double furthest = 0;
    for (const Pixels& frame : frames) {
        sum += frame.at(0, 0).g;
        furthest = std::max(furthest, std::abs(frame.at(0, 0).g / 0.6 - 1));
    }
    CHECK(std::abs(sum / 120 - 0.6) < 0.015);
    CHECK(furthest > 0.15);
    CHECK(furthest < 0.205);
    CHECK(std::abs(frames[7].at(0, 0).a - 0.4) < kStep);
}

TEST_CASE("hum is one cosine down the picture, drifting upwards") {
    const Pixels expected = Pixels::of({3, 16}, [](int, int y) {
        return grey(0.6 * (1 + 0.3 * std::cos(2 * std::numbers::pi * (y + 4.5) / 16)));
    });
    CHECK_THAT(render_effect(R"({"type": "flicker", "amount": 0, "hum": 0.3})",
                             Pixels({3, 16}, grey(0.6)), 30),
               MatchesImage(expected));
}

TEST_CASE("roll moves the picture up, and brings its top back under a dark bar") {
    // With the bar, a period is 24 rows, and half a second at this rate is 6.
    const Pixels input = translucent_confetti({9, 20});
    const Pixels rolled = render_effect(R"({"type": "roll", "bar": 0.2})", input, 15);
    CHECK_THAT(rolled.cropped({0, 0}, {9, 14}), MatchesImage(input.cropped({0, 6}, {9, 14})));
    CHECK_THAT(rolled.cropped({0, 14}, {9, 4}), MatchesImage(Pixels({9, 4}), {.worst = 0.08}));
    CHECK_THAT(rolled.cropped({0, 18}, {9, 2}), MatchesImage(input.cropped({0, 0}, {9, 2})));
}

TEST_CASE("a slip is one full roll, which wraps around a loop's end") {
    const Pixels input = confetti({9, 20});
    const std::vector<Pixels> frames =
        render_effect_clip(R"({"type": "roll", "at": 1.5, "length": 1, "bar": 0.2})", input, {0, 4},
                           {.sets = {"fps=2", "duration=2", "loop=true"}});
    CHECK(frames[0].cropped({0, 0}, {9, 8}) == input.cropped({0, 12}, {9, 8}));
    for (int frame = 1; frame < 4; ++frame) CHECK(frames[frame] == input);
}

TEST_CASE("shake, flicker and roll show the same at one time, whatever the frame rate") {
    const std::string effects = R"({"type": "shake"}, {"type": "flicker"}, {"type": "roll"})";
    const Pixels input = confetti({32, 24});
    const Pixels at_24 = render_effect(effects, input, 12, {.sets = {"fps=24"}});
    CHECK(render_effect(effects, input, 30, {.sets = {"fps=60"}}) == at_24);
    CHECK_FALSE(render_effect(effects, input, 12, {.sets = {"fps=24", "seed=5"}}) == at_24);
}

}  // namespace retrofx::test
