#include <cmath>

#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE("a housing reflects the part of the screen that is next to it, in proportion") {
    const std::string style = GENERATE("monitor", "tv", "arcade");
    CAPTURE(style);
    const Pixels halves = Pixels::of({320, 200}, [](int x, int) {
        return x < 160 ? Rgba{1, 0, 0} : Rgba{0, 0, 1};
    });
    const auto drawn = [&](const Pixels& input, const std::string& reflection) {
        return render_effect(
            R"({"type": "bezel", "style": ")" + style + R"(", "reflection": )" + reflection + '}',
            input);
    };
    const Pixels dark = drawn(Pixels(halves.size()), "1");
    const Pixels full = drawn(halves, "1");
    const Pixels half = drawn(halves, "0.5");
    const Pixels none = drawn(halves, "0");

    int screen_edge = 0;
    while (none.at(screen_edge, 90) == dark.at(screen_edge, 90)) ++screen_edge;
    REQUIRE(screen_edge > 16);
    const auto gain = [&](const Pixels& lit, int x) { return lit.at(x, 90) + dark.at(x, 90) * -1; };
    const int left = screen_edge - 2;
    CHECK(gain(full, left).r > 0.2);
    CHECK(gain(full, left).b == 0);
    CHECK(gain(full, 319 - left).b > 0.2);
    CHECK(gain(full, 319 - left).r == 0);
    CHECK(std::abs(gain(half, left).r - gain(full, left).r / 2) < 1.5 * kStep);
}

TEST_CASE_METHOD(Scratch,
                 "a housing's own image gives the shape, and its opening holds the picture") {
    const Rgba wood{0.6, 0.4, 0.2};
    const Pixels picture = confetti({30, 20});
    const auto is_open = [](int x, int y) { return x >= 20 && x < 80 && y >= 10 && y < 50; };
    Pixels::of({120, 80}, [&](int x, int y) {
        return is_open(x, y) ? kClear : wood;
    }).save_png("case.png");
    const Pixels drawn =
        render_effect(R"({"type": "bezel", "image": "case.png", "glare": 0, "reflection": 0})",
                      picture, 0, {.size = "x80"});
    const Pixels twice = picture.enlarged(2);
    CHECK_THAT(drawn, MatchesImage(Pixels::of({120, 80}, [&](int x, int y) {
                   return is_open(x, y) ? twice.at(x - 20, y - 10) : wood;
               })));

    // A handheld's opening is off its centre, and the image is transparent around the device.
    Pixels::of({120, 160}, [&](int x, int y) {
        return is_open(x, y) || x < 4 ? kClear : wood;
    }).save_png("case.png");
    CHECK_THAT(render_effect(R"({"type": "bezel", "image": "case.png", "glare": 0})", picture, 0,
                             {.size = "x160"})
                   .cropped({20, 10}, {60, 40}),
               MatchesImage(twice));

    Pixels({8, 8}).save_png("solid.png");
    CHECK_THROWS_WITH(render_effect(R"({"type": "bezel", "image": "solid.png"})", picture),
                      has("no opening"));
}

TEST_CASE("a tube in a housing draws its scanlines at the screen's size") {
    const Pixels drawn = render_effect(
        R"({"type": "crt", "lines": "auto", "curvature": 0, "halation": 0, "mask": "none"},
           {"type": "bezel", "glare": 0})",
        Pixels({640, 720}, grey(0.5)));
    // Resampled lines would beat against the rows.
    CHECK_FALSE(drawn.cropped({320, 300}, {1, 3}) == drawn.cropped({320, 301}, {1, 3}));
    CHECK_THAT(drawn.cropped({320, 103}, {1, 450}),
               MatchesImage(drawn.cropped({320, 100}, {1, 450})));
}

}  // namespace retrofx::test
