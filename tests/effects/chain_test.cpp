#include "scene/clock.h"
#include "support/render/render.h"

namespace retrofx::test {
namespace {

using graph::Signal;

/// An effect whose result is easy to compute, and whose alpha differs from its input's.
std::string shift_with(const std::string& keys) {
    return R"({"type": "rgb_shift", "red": [1, 0], "green": [1, 0], "blue": [1, 0], )" + keys + "}";
}

Pixels shifted(const Pixels& input, double share = 1) {
    return Pixels::of(input.size(), [&](int x, int y) {
        return mix(input.at(x, y), input.clamped_at(x - 1, y), share);
    });
}

/// Four seconds at ten frames a second.
scene::Clock clock_of(bool loops) {
    scene::Clock clock{.fps = {10, 1}, .frames = {0, 40}, .duration = 4};
    if (loops) clock.loop_seconds = 4;
    return clock;
}

}  // namespace

TEST_CASE("mix fades from an effect's input to its result, premultiplied") {
    const Pixels input = translucent_confetti({7, 3});
    CHECK_THAT(render_effect(shift_with(R"("mix": 0.25)"), input),
               MatchesImage(shifted(input, 0.25), {.worst = 1.5 * kStep}));
    CHECK_THAT(render_effect(shift_with(R"("mix": "t")"), input, 18),
               MatchesImage(shifted(input, 0.6), {.worst = 1.5 * kStep}));
    CHECK(render_effect(shift_with(R"("enabled": false)"), input) == input);
}

TEST_CASE("mix works with an effect that runs at the output's size") {
    const Pixels input = confetti({4, 3});
    const Pixels whole = render_effect(R"({"type": "scanlines"})", input, 0, {.size = "16x"});
    const Pixels expected = Pixels::of(whole.size(), [&](int x, int y) {
        return mix(input.at(x / 4, y / 4), whole.at(x, y), 0.5);
    });
    CHECK_THAT(render_effect(R"({"type": "scanlines", "mix": 0.5})", input, 0, {.size = "16x"}),
               MatchesImage(expected));
}

TEST_CASE("an effect shows from its start until just before its end") {
    const Pixels input = confetti({7, 3});
    const std::vector<Pixels> frames =
        render_effect_clip(shift_with(R"("from": 0.1, "until": 0.2)"), input, {0, 8});
    for (int frame = 0; frame < 8; ++frame) {
        CAPTURE(frame);
        CHECK_THAT(frames[frame],
                   MatchesImage(frame >= 3 && frame < 6 ? shifted(input) : input, kExactly));
    }
    CHECK_THROWS_WITH(render_effect(shift_with(R"("from": 2, "until": 2)"), input),
                      has(R"("until" must be later)"));
}

TEST_CASE("an effect that starts late keeps its chain's time") {
    const Pixels input = confetti({7, 3});
    CHECK_THAT(render_effect(shift_with(R"("from": "duration / 2", "mix": "t / 4")"), input, 90),
               MatchesImage(shifted(input, 0.75)));
}

TEST_CASE("in a loop, a rate is rounded to an integer number of cycles, and at least one") {
    const auto cycles = [](bool loops, double rate) {
        return clock_of(loops).cycles(rate).number_at(40);
    };
    CHECK(cycles(false, 0.6) == Approx(2.4));
    CHECK(cycles(true, 0.6) == Approx(2));
    CHECK(cycles(true, 0.7) == Approx(3));
    CHECK(cycles(true, 0.01) == Approx(1));
    CHECK(cycles(true, -0.01) == Approx(-1));
    CHECK(clock_of(true).cycles(0.0).is_always(0));
}

TEST_CASE("an animated rate is integrated, so that slowing down never runs backwards") {
    const Signal rate = Signal::animated([](FrameIndex frame) { return frame < 10 ? 2.0 : 0.1; });
    CHECK(clock_of(false).cycles(rate).number_at(10) == Approx(2));
    CHECK(clock_of(false).cycles(rate).number_at(40) == Approx(2.3));
    CHECK(clock_of(true).cycles(rate).number_at(40) == Approx(2));
    CHECK(clock_of(false).largest(rate) == 2);
}

TEST_CASE("an inner clock counts from its own start, and ends with the outer one") {
    const scene::Clock inner = clock_of(false).between(1, 9).between(0.5, 8);
    CHECK(inner.frames == FrameRange{15, 40});
    CHECK(inner.seconds_at(20) == Approx(0.5));
    CHECK(inner.moment_at(20).frame == 5);
}

TEST_CASE("the last frame of a loop leads into the first") {
    // Without the loop, the lines would move 0.6 of their spacing. With it, they move a row per
    // frame.
    const std::vector<Pixels> frames =
        render_effect_clip(R"({"type": "scanlines", "speed": 3})", Pixels({1, 2}, grey(0.6)),
                           {0, 6}, {.size = "x12", .sets = {"loop=true", "duration=0.2"}});
    CHECK_THAT(frames[0].cropped({0, 1}, {6, 11}), MatchesImage(frames[5].cropped({}, {6, 11})));
    CHECK_THAT(frames[0], !MatchesImage(frames[5]));
}

}  // namespace retrofx::test
