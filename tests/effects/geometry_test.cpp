#include <cmath>

#include "support/render/render.h"

namespace retrofx::test {

TEST_CASE("pixelate gives each cell its mean, or its centre") {
    const Pixels input = translucent_confetti({9, 6});
    const Pixels means = Pixels::of({3, 2}, [&](int x, int y) {
        Rgba sum = kClear;
        const Pixels cell = input.cropped({3 * x, 3 * y}, {3, 3});
        for (const Rgba pixel : cell.all()) {
            sum = sum + pixel.premultiplied() * (1.0 / 9);
        }
        return sum.unpremultiplied();
    });
    const Pixels centres =
        Pixels::of({3, 2}, [&](int x, int y) { return input.at(3 * x + 1, 3 * y + 1); });
    CHECK_THAT(render_effect(R"({"type": "pixelate", "height": 2})", input),
               MatchesImage(means.enlarged(3)));
    CHECK_THAT(render_effect(R"({"type": "pixelate", "width": 4, "whole_factor": true})", input),
               MatchesImage(means.enlarged(3)));
    CHECK_THAT(render_effect(R"({"type": "pixelate", "size": 3, "method": "center"})", input),
               MatchesImage(centres.enlarged(3), kExactly));
    CHECK(render_effect(R"({"type": "pixelate", "height": 240})", input) == input);
}

TEST_CASE("later effects measure in pixelate's grid, unless the source has one of its own") {
    const Pixels art = confetti({8, 4});
    const std::string shift = R"({"type": "rgb_shift", "red": [1, 0]})";
    const Pixels expected = render_effect(shift, art).enlarged(3);
    CHECK(render_effect(R"({"type": "pixelate", "height": 4}, )" + shift, art.enlarged(3)) ==
          expected);
    CHECK(render_effect(R"({"type": "pixelate", "height": 2, "unless_grid": true}, )" + shift,
                        art.enlarged(3), 0, {.sets = {"source.grid=8x4"}}) == expected);
}

TEST_CASE("an automatic pixelate keeps a grid that a number overrides") {
    const Pixels art = confetti({8, 4});
    const Flags flags{.sets = {"source.grid=8x4"}};
    const auto pixelated = [&](const std::string& keys) {
        return render_effect(R"({"type": "pixelate", )" + keys + "}", art.enlarged(3), 0, flags);
    };
    CHECK(pixelated(R"("height": "auto")") == art.enlarged(3));
    CHECK(pixelated(R"("height": "auto", "lines": 2)") == art.enlarged(3));
    CHECK_THAT(pixelated(R"("height": 2, "lines": 4)"),
               MatchesImage(render_effect(R"({"type": "pixelate", "size": 2})", art).enlarged(3)));
}

TEST_CASE("an automatic pixelate reduces only large footage, and keeps its pixels even") {
    const std::string effect = R"({"type": "pixelate", "width": "auto", "lines": 6})";
    const Pixels small = confetti({12, 8});
    CHECK(render_effect(effect, small) == small);

    // No whole number of pixels fits this size, so the last column is cut short.
    const Pixels result = render_effect(effect, confetti({29, 18}));
    REQUIRE(result.size() == Size{29, 18});
    CHECK(result ==
          Pixels::of(result.size(), [&](int x, int y) { return result.at(x / 3 * 3, y / 3 * 3); }));
    CHECK(result.at(2, 0) != result.at(3, 0));
}

TEST_CASE("crop gives the clip its size, and --size enlarges what is left") {
    const Pixels input = confetti({12, 8});
    const std::string edges = R"({"type": "crop", "left": 1, "top": 2, "right": 5, "bottom": 3})";
    const Pixels part = input.cropped({1, 2}, {6, 3});
    CHECK(render_effect(edges, input) == part);
    CHECK(render_effect(edges, input, 0, {.size = "24x"}) == part.enlarged(4));
    CHECK(render_effect(edges, input, 0, {.size = "8x12", .sets = {"source.fit=cover"}}) ==
          part.cropped({2, 0}, {2, 3}).enlarged(4));
    CHECK(render_effect(R"({"type": "crop", "aspect": 1})", input) ==
          input.cropped({2, 0}, {8, 8}));
    CHECK_THROWS_WITH(render_effect(R"({"type": "crop", "left": 12})", input),
                      has("leaves nothing"));
    CHECK_THROWS_WITH(render_effect(R"({"type": "crop", "left": 1, "from": 1})", input),
                      has("changes the size"));
}

TEST_CASE("transform mirrors, turns, zooms and moves pixel for pixel") {
    const Pixels input = confetti({8, 8});
    const auto check = [&](const std::string& keys, auto color) {
        CAPTURE(keys);
        CHECK_THAT(render_effect(R"({"type": "transform", )" + keys + "}", input),
                   MatchesImage(Pixels::of({8, 8}, color)));
    };
    check(R"("stretch": [1, -1])", [&](int x, int y) { return input.at(x, 7 - y); });
    check(R"("rotation": 90)", [&](int x, int y) { return input.at(y, 7 - x); });
    check(R"("scale": 2)", [&](int x, int y) { return input.at(2 + x / 2, 2 + y / 2); });
    check(R"("position": [7, 4], "background": "white")",
          [&](int x, int y) { return x < 3 ? kWhite : input.at(x - 3, y); });
}

TEST_CASE("blur spreads an edge as a Gaussian does") {
    const Pixels edge = Pixels::of({96, 5}, [](int x, int) { return x < 40 ? kWhite : kClear; });
    for (const int radius : {3, 16}) {
        const Pixels expected = Pixels::of(edge.size(), [&](int x, int) {
            return Rgba{1, 1, 1, std::erfc((x + 0.5 - 40) / (radius / 2.0) / std::sqrt(2)) / 2};
        });
        CHECK_THAT(
            render_effect(R"({"type": "blur", "radius": )" + std::to_string(radius) + "}", edge),
            MatchesImage(expected, {.worst = 4 * kStep}));
    }
    CHECK_THAT(render_effect(R"({"type": "blur", "radius": "20 * t"})", edge), MatchesImage(edge));
}

}  // namespace retrofx::test
