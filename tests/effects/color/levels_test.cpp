#include <algorithm>
#include <string>

#include "effects/color/swatches.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr const char* kAutoLevels = R"({"type": "grade", "levels": "auto"})";

/// Greys that rise evenly. Alternate rows run backwards, so that no column passes for a black bar.
Pixels greys_between(double low, double high) {
    return Pixels::of({64, 16}, [&](int x, int y) {
        return grey(low + (high - low) * (y % 2 == 0 ? x : 63 - x) / 63);
    });
}

Pixels with_auto_levels(const Pixels& input) {
    const Scratch scratch;
    input.save_png("in.png");
    return render(chain(R"("in.png")", kAutoLevels));
}

}  // namespace

TEST_CASE("levels map their three points to black, middle grey and white") {
    const Pixels input = strip({0x000000, 0x333333, 0x666666, 0xcccccc, 0xffffff});
    CHECK_THAT(render_effect(R"({"type": "grade", "levels": [0.2, 0.4, 0.8]})", input),
               MatchesImage(strip({0x000000, 0x000000, 0x808080, 0xffffff, 0xffffff})));
    for (const std::string wrong : {"[0, 1]", "[0.5, 0.5, 1]", "[1, 0.5, 0]"}) {
        check_refusal(
            [&] { render_effect(R"({"type": "grade", "levels": )" + wrong + "}", input); },
            "three rising numbers");
    }
}

TEST_CASE("levels keep the proportions of a colour, even where a channel would clip") {
    const Pixels result =
        render_effect(R"({"type": "grade", "levels": [0, 0.1, 0.4]})", strip({0x200810, 0xc03060}));
    for (const Rgba color : result.all()) {
        CHECK(color.r > 0.4);
        CHECK(std::abs(color.g - color.r / 4) < kStep);
        CHECK(std::abs(color.b - color.r / 2) < kStep);
    }
}

TEST_CASE("automatic levels stretch a dim picture, and leave a full or a flat one alone") {
    CHECK_THAT(with_auto_levels(greys_between(0.1, 0.6)),
               MatchesImage(greys_between(0, 1), {.worst = 3 * kStep}));
    for (const Pixels& input : {greys_between(0, 1), greys_between(0, 0), greys_between(0.1, 0.1),
                                greys_between(0.5, 0.52), Pixels({8, 8}, kClear)}) {
        CHECK_THAT(with_auto_levels(input), MatchesImage(input));
    }
}

TEST_CASE("automatic levels lift a dark scene, but make a dark backdrop black") {
    Pixels scene = mapped(confetti({64, 64}), [](Rgba c) { return grey(0.04 + 0.14 * c.r); });
    Pixels terminal({64, 64}, grey(0.11));
    for (int x = 0; x < 64; ++x) scene.at(x, 9) = terminal.at(x, 9) = grey(0.8);
    CHECK(with_auto_levels(scene).mean().g > 1.8 * scene.mean().g);
    const Pixels result = with_auto_levels(terminal);
    CHECK(result.at(5, 30) == kBlack);
    CHECK(result.at(5, 9) == kWhite);
}

TEST_CASE("transparent pixels do not make automatic levels lift a picture") {
    Pixels sprite({64, 64}, kClear);
    for (int x = 0; x < 64; ++x) sprite.at(x, 9) = grey(x / 63.0);
    CHECK_THAT(with_auto_levels(sprite), MatchesImage(sprite, {.worst = 4 * kStep}));
}

TEST_CASE_METHOD(Scratch, "each clip of a timeline has its own levels, which apply only once") {
    greys_between(0.1, 0.6).save_png("dim.png");
    greys_between(0, 1).save_png("full.png");
    const std::string timeline = R"({"type": "timeline", "clips": [
        {"source": "dim.png", "duration": 0.1}, {"source": "full.png", "duration": 0.1}]})";
    const std::string twice = std::string(kAutoLevels) + ", " + kAutoLevels;
    for (const Pixels& frame : render_clip(chain(timeline, twice), {0, 6})) {
        CHECK_THAT(frame, MatchesImage(greys_between(0, 1), {.worst = 3 * kStep}));
    }
}

TEST_CASE_METHOD(Scratch, "a timeline in a named chain keeps its levels for a later viewer") {
    greys_between(0.1, 0.6).save_png("dim.png");
    const std::string preset = R"({
        "chains": {"reel": {"source": {"type": "timeline",
                                       "clips": [{"source": "dim.png", "duration": 0.1}]}}},
        "source": {"type": "chain", "name": "reel"},
        "effects": [{"type": "layer", "source": {"type": "chain", "name": "reel"},
                     "effects": [{"type": "grade", "levels": "auto"}]}]})";
    CHECK_THAT(render(preset), MatchesImage(greys_between(0, 1), {.worst = 3 * kStep}));
}

TEST_CASE("automatic levels leave a generated source alone") {
    const std::string source = R"({"type": "color", "color": "#234"})";
    CHECK(plan_for(chain(source, kAutoLevels)) == plan_for(chain(source)));
}

}  // namespace retrofx::test
