#include <complex>
#include <numbers>

#include "effects/color/swatches.h"
#include "effects/color_tables/thresholds.h"

namespace retrofx::test {

TEST_CASE("the Bayer tile of four is the textbook's") {
    const std::vector<int> expected{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    const Image tile = effects::bayer_thresholds(4);
    for (int i = 0; i < 16; ++i) CHECK(tile.bytes()[i] == 16 * expected[i] + 8);
}

TEST_CASE("blue noise has every level equally often, and little power at low frequencies") {
    const Image tile = effects::blue_noise_thresholds();
    for (int level = 0; level < 256; ++level) CHECK(std::ranges::count(tile.bytes(), level) == 16);

    for (const int cut : {32, 128, 224}) {
        double power = 0;
        for (int wave = 1; wave <= 35; ++wave) {
            const int down = wave / 6;
            std::complex<double> sum;
            for (int i = 0; i < 4096; ++i) {
                const int turns = i % 64 * (wave % 6) + i / 64 * down;
                if (tile.bytes()[i] < cut) sum += std::polar(1.0, turns * std::numbers::pi / 32);
            }
            power += std::norm(sum) / 35;
        }
        const double of_white_noise = 4096 * (cut / 256.0) * (1 - cut / 256.0);
        CHECK(power < 0.06 * of_white_noise);
    }
}

TEST_CASE("flat_below gives a noisy plain area its nearest colour, right up to an edge") {
    Pixels sky = mapped(confetti({24, 24}), [](Rgba c) { return grey(0.6 + 0.02 * c.r); });
    Pixels expected(sky.size(), kWhite);
    for (int i = 0; i < 36; ++i) {
        sky.at(9 + i % 6, 9 + i / 6) = expected.at(9 + i % 6, 9 + i / 6) = kBlack;
    }
    const std::string effect = R"({"type": "dither", "colors": ["#000", "#fff"])";
    CHECK(render_effect(effect + R"(, "flat_below": 0.03})", sky) == expected);

    const Pixels slope = Pixels::of({16, 16}, [](int x, int y) { return grey((x + y) / 30.0); });
    CHECK(render_effect(effect + R"(, "flat_below": 0.01})", slope).cropped({4, 4}, {8, 8}) ==
          render_effect(effect + "}", slope).cropped({4, 4}, {8, 8}));
}

TEST_CASE("dither to a bit depth keeps the mean, with only that depth's levels") {
    const Pixels input = confetti({5, 3});
    for (const std::string pattern : {"bayer16", "blue-noise"}) {
        CHECK_THAT(patch_means(R"({"type": "dither", "bits": 1, "pattern": ")" + pattern + "\"}",
                               input, 64),
                   MatchesImage(input));
    }
    const Pixels result =
        render_effect(R"({"type": "dither", "bits": [1, 2, 3]})", confetti({40, 40}));
    CHECK(colors_in(result).size() == 64);
    CHECK_THAT(render_effect(R"({"type": "dither", "bits": 8})", input),
               MatchesImage(input, kExactly));
}

TEST_CASE("dither to a palette keeps the mean of any colour that the palette can mix") {
    const std::vector<Rgb>& colors = builtin("pico8");
    const Pixels input = Pixels::of({16, 4}, [&](int x, int y) {
        return unpacked(colors[x]) * 0.5 + unpacked(colors[(x + y + 1) % 16]) * 0.3 +
               unpacked(colors[(3 * x + 7) % 16]) * 0.2;
    });
    const std::string effect = R"({"type": "dither", "colors": "pico8", "pattern": "bayer16"})";
    CHECK_THAT(patch_means(effect, input, 16), MatchesImage(input, {.worst = 4 * kStep}));
    CHECK(colors_in(render_effect(effect, confetti({64, 64}))) ==
          std::set(colors.begin(), colors.end()));

    const Pixels own = strip(colors).enlarged(16);
    CHECK_THAT(render_effect(effect, own), MatchesImage(own, kExactly));
}

TEST_CASE("dither mixes the colours that differ least") {
    const Pixels result = render_effect(
        R"({"type": "dither", "colors": ["#000", "#555", "#aaa", "#fff", "#f00", "#0ff"]})",
        Pixels({8, 8}, grey(0.5)));
    CHECK(colors_in(result) == std::set<Rgb>{0x555555, 0xaaaaaa});
}

TEST_CASE("spread is the part of the way between two colours that is dithered") {
    const Pixels expected =
        mapped_channels(grey_ramp(), [](double level) { return 2 * level - 0.5; });
    for (const std::string target : {R"("bits": 1)", R"("colors": "one-bit")"}) {
        const std::string effect =
            R"({"type": "dither", "spread": 0.5, "pattern": "bayer16", )" + target + '}';
        CHECK_THAT(patch_means(effect, grey_ramp(), 16),
                   MatchesImage(expected, {.worst = 2 * kStep}));
    }
}

TEST_CASE("dither follows the grid, stands still, and keeps alpha") {
    const std::string effect = R"({"type": "dither", "colors": "cga", "pattern": "blue-noise"})";
    const Pixels input = translucent_confetti({9, 5});
    const Pixels first = render_effect(effect, input);
    CHECK_THAT(render_effect(effect, input, 17, {.size = "27x15"}),
               MatchesImage(first.enlarged(3), kExactly));
    CHECK(std::ranges::equal(first.all(), input.all(), {}, &Rgba::a, &Rgba::a));
}

TEST_CASE("dither warns of a size at which its dots are lost or cause moire") {
    const std::string preset = chain(R"("builtin:harbor.png")", R"({"type": "dither"})");
    CHECK(warnings_for(preset).empty());
    CHECK(warnings_for(preset, {.size = "x400"}).empty());
    CHECK_THAT(warnings_for(preset, {.size = "x150"}).at(0), has("--size x200"));
    CHECK_THAT(warnings_for(preset, {.size = "x300"}).at(0), has("x400 or larger"));
}

}  // namespace retrofx::test
