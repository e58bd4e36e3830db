// ascii and halftone, which both show tone as the share of the paper that ink covers.

#include <numbers>

#include "effects/color/swatches.h"

namespace retrofx::test {

TEST_CASE("outline darkens the darker side of an edge, even between two hues") {
    const std::string effect = R"({"type": "outline", "strength": 1})";
    CHECK(render_effect(effect, strip({0x404040, 0x404040, 0xffffff, 0x404040, 0x484848})) ==
          strip({0x404040, 0x000000, 0xffffff, 0x000000, 0x484848}));
    CHECK(render_effect(effect, strip({0xff0000, 0xff0000, 0x005000, 0x005000})) ==
          strip({0xff0000, 0x000000, 0x005000, 0x005000}));
}

TEST_CASE("ascii draws the font's own glyphs, ranked by their ink") {
    const Pixels input = Pixels::of({24, 16}, [](int x, int) { return grey((x >> 3) / 2.0); });
    const std::string effect = R"({"type": "ascii", "size": 16, "characters": "\u2588 \u2580",
                                   "fill": 0, )";
    const Pixels blocks = Pixels::of(
        input.size(), [](int x, int y) { return grey(x >= 16 || (x >= 8 && y < 8) ? 1 : 0); });
    const auto ink_at = [&](const Pixels& pixels, int cell) {
        return pixels.cropped({8 * cell, 0}, {8, 16});
    };
    CHECK_THAT(render_effect(effect + R"("color": "white"})", input),
               MatchesImage(blocks, kExactly));

    const Pixels on_paper =
        render_effect(effect + R"("color": "black", "background": "white"})", input);
    CHECK(colors_in(ink_at(on_paper, 0)) == std::set<Rgb>{0x000000});
    CHECK(colors_in(ink_at(on_paper, 2)) == std::set<Rgb>{0xffffff});
}

TEST_CASE("ascii is crisp at any size, takes the picture's hue, and keeps its alpha") {
    const Pixels result = render_effect(R"({"type": "ascii", "fill": 0, "size": 5})",
                                        Pixels({30, 20}, {1, 0.4, 0, 0.6}), 0, {.size = "101x"});
    CHECK(colors_in(result) == std::set<Rgb>{0x000000, 0xff6600});
    CHECK(std::abs(result.mean().a - 0.6) < kStep);
    check_refusal([] { render_effect(R"({"type": "ascii", "characters": "##"})", grey_ramp()); },
                  "at least two");
}

TEST_CASE("halftone keeps the mean tone, in one ink or four") {
    const Pixels greys = Pixels::of({11, 1}, [](int x, int) { return grey(x / 10.0); });
    const Tolerance tolerance{.worst = 5 * kStep, .rms = 2 * kStep};
    for (const std::string spacing : {"4.7", "9.1"}) {
        CAPTURE(spacing);
        const std::string effect = R"({"type": "halftone", "spacing": )" + spacing;
        CHECK_THAT(patch_means(effect + R"(, "color": "black"})", greys, 128),
                   MatchesImage(greys, tolerance));
        CHECK_THAT(patch_means(effect + '}', confetti({4, 2}), 128),
                   MatchesImage(confetti({4, 2}), tolerance));
    }
}

TEST_CASE("halftone's dots lie at their spacing, with soft edges") {
    const Pixels result =
        render_effect(R"({"type": "halftone", "spacing": 10, "angle": 0, "color": "white",
                          "background": "black"})",
                      Pixels({41, 41}, grey(0.2)));
    CHECK_THAT(result.cropped({0, 0}, {30, 30}), MatchesImage(result.cropped({10, 10}, {30, 30})));
    CHECK(result.at(20, 20) == kWhite);
    CHECK(result.at(25, 25) == kBlack);
    CHECK(colors_in(result).size() > 2);
}

TEST_CASE("halftone makes no moire, and fades with a warning when it is too fine") {
    for (const double spacing : {2.05, 2.9, 4.05, 5.7}) {
        CAPTURE(spacing);
        const Pixels result = render_effect(
            R"({"type": "halftone", "color": "black", "spacing": )" + std::to_string(spacing) + '}',
            Pixels({160, 160}, grey(0.8)));
        // A window this wide averages out the dots, and leaves any moire.
        const auto window = [](int i) { return std::pow(std::sin(std::numbers::pi * i / 24), 2); };
        for (int corner = 0; corner < 130; corner += 3) {
            double mean = 0;
            for (int i = 0; i < 24 * 24; ++i) {
                mean += window(i % 24) * window(i / 24) / 144 *
                        result.at(corner + i % 24, corner / 2 + i / 24).g;
            }
            REQUIRE(std::abs(mean - 0.8) < 3 * kStep);
        }
    }
    const std::string preset = chain(R"({"type": "test_card"})", R"({"type": "halftone"})");
    CHECK(warnings_for(preset).empty());
    CHECK(warnings_for(preset, {.size = "320x"}).size() == 1);
}

}  // namespace retrofx::test
