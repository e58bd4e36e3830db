// The effects that model a tube: crt, phosphor and power.

#include <algorithm>
#include <cmath>

#include "base/color.h"
#include "support/render/render.h"

namespace retrofx::test {
namespace {

/// A crt with square, flat glass and no light scatter. `keys` must give the rest.
std::string bare_crt(const std::string& keys) {
    return R"({"type": "crt", "curvature": 0, "corner_radius": 0, "halation": 0,
               "convergence": 0, )" +
           keys + '}';
}

Pixels in_light(const Pixels& picture) {
    return Pixels::of(picture.size(), [&](int x, int y) {
        const Rgba color = picture.at(x, y);
        return Rgba{to_linear(color.r), to_linear(color.g), to_linear(color.b), color.a};
    });
}

/// The range of the green channel: maximum minus minimum.
double green_range(const Pixels& picture) {
    const auto [min, max] = std::ranges::minmax(picture.all(), {}, &Rgba::g);
    return max.g - min.g;
}

/// The light down a column, averaged over a window longer than a scanline and shorter than moire.
double bands_in(const Pixels& picture, int x) {
    constexpr int kReach = 20;
    constexpr int kMargin = kReach + 16;
    const Pixels light = in_light(picture);
    return green_range(Pixels::of({1, picture.size().height - 2 * kMargin}, [&](int, int y) {
        Vec2 sum;
        for (int step = -kReach; step <= kReach; ++step) {
            const double weight = std::exp(-step * step / 72.0);
            sum = sum + Vec2{light.at(x, kMargin + y + step).g, 1} * weight;
        }
        return grey(to_encoded(sum.x / sum.y));
    }));
}

/// As a player shows 4:2:0: each pixel keeps its luma, and takes the mean chroma of a 2x2 block.
Pixels subsampled(const Pixels& picture) {
    const auto luma = [](Rgba color) {
        return 0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b;
    };
    return Pixels::of(picture.size(), [&](int x, int y) {
        const Rgba block = picture.cropped({x - x % 2, y - y % 2}, {2, 2}).mean();
        const double detail = luma(picture.at(x, y)) - luma(block);
        return Rgba{block.r + detail, block.g + detail, block.b + detail};
    });
}

/// The lit pixels along the middle row and down the middle column.
Size lit_size(const Pixels& picture, double level) {
    const Size size = picture.size();
    const auto count = [&](Offset corner, Size part) {
        const Pixels strip = picture.cropped(corner, part);
        return static_cast<int>(
            std::ranges::count_if(strip.all(), [&](Rgba color) { return color.g > level; }));
    };
    return {count({0, size.height / 2}, {size.width, 1}),
            count({size.width / 2, 0}, {1, size.height})};
}

}  // namespace

TEST_CASE("crt's beam and masks keep a colour's light, and 4:2:0 leaves grey grey") {
    const std::string mask = GENERATE("aperture", "slot", "shadow");
    const std::string size = GENERATE("48x40", "96x80");
    CAPTURE(mask, size);
    const std::string crt =
        bare_crt(R"("scanlines": 1, "mask_strength": 1, "mask": ")" + mask + '"');

    const Rgba color{0.6, 0.4, 0.2};
    const Pixels shown = render_effect(crt, Pixels({8, 8}, color), 0, {.size = size});
    const Pixels middle = shown.cropped({12, 0}, {12, 40});
    CHECK(green_range(middle.cropped({0, 2}, {12, 1})) > 0.1);
    for (const int channel : {0, 1, 2}) {
        const double kept = in_light(middle).mean()[channel] / to_linear(color[channel]);
        CHECK(std::abs(kept - 1) < 0.04);
    }

    const Pixels neutral = render_effect(crt, Pixels({8, 8}, grey(0.6)), 0, {.size = size});
    const Rgba mean = in_light(subsampled(neutral.cropped({12, 0}, {12, 40}))).mean();
    CHECK(std::abs(to_encoded(mean.r) - to_encoded(mean.g)) < 3 * kStep);
    CHECK(std::abs(to_encoded(mean.b) - to_encoded(mean.g)) < 3 * kStep);
}

TEST_CASE("crt takes no more than a sixth of white's light") {
    const std::string mask = GENERATE("aperture", "slot", "shadow", "none");
    CAPTURE(mask);
    const Pixels shown =
        render_effect(bare_crt(R"("scanlines": 1, "mask_strength": 1, "mask": ")" + mask + '"'),
                      Pixels({6, 8}, kWhite), 0, {.size = "30x40"});
    CHECK(in_light(shown).mean().g > 5.0 / 6);
    CHECK(green_range(shown) > 0.1);
}

TEST_CASE("crt's beam widens with brightness") {
    const auto rows_above_half = [](double level) {
        const Pixels line = in_light(render_effect(
            bare_crt(R"("mask": "none")"), Pixels({1, 1}, grey(level)), 0, {.size = "40x40"}));
        return lit_size(line, std::ranges::max(line.all(), {}, &Rgba::g).g / 2).height;
    };
    CHECK(rows_above_half(0.2) < 18);
    CHECK(rows_above_half(0.75) > rows_above_half(0.2) + 2);
    CHECK(rows_above_half(1) > 34);
}

TEST_CASE("crt makes no moire at any size, flat or curved") {
    const int rows = GENERATE(110, 190, 200, 207, 236, 270, 310, 417);
    const std::string curvature = GENERATE("0", "0.2");
    CAPTURE(rows, curvature);
    const Pixels shown = render_effect(
        R"({"type": "crt", "scanlines": 1, "corner_radius": 0, "curvature": )" + curvature + '}',
        Pixels({20, 100}, grey(0.6)), 0,
        {.size = "40x" + std::to_string(rows), .sets = {"source.fit=stretch"}});
    for (const int x : {10, 20}) CHECK(bands_in(shown, x) < 2 * kStep);

    // The scanlines must still show at sizes that can resolve them.
    const double depth = green_range(shown.cropped({20, rows / 2}, {1, 12}));
    if (rows == 200 || rows >= 270) CHECK(depth > 0.2);
    if (rows < 200) CHECK(depth < 2 * kStep);
}

TEST_CASE("crt with everything turned off gives the picture back, alpha too") {
    const Pixels input = translucent_confetti({9, 5});
    CHECK_THAT(render_effect(bare_crt(R"("scanlines": 0, "sharpness": 1)"), input),
               MatchesImage(input));
}

TEST_CASE("crt's halation moves a share of the light away from where it fell") {
    Pixels spot({64, 64});
    spot.at(30, 33) = kWhite;
    const Pixels light = in_light(render_effect(bare_crt(R"("scanlines": 0, "sharpness": 1)"), spot,
                                                0, {.sets = {"crt.halation=0.5"}}));
    CHECK(std::abs(light.at(30, 33).g - 0.5) < 0.02);
    CHECK(std::abs(light.mean().g * 64 * 64 - 1) < 0.05);
}

TEST_CASE("crt's red lands outside green, and its blue inside") {
    // Three quarters of the way across, the error is half of that at the side.
    const Pixels bar = Pixels::of({82, 3}, [](int x, int) { return grey(x == 61 ? 1 : 0); });
    const Pixels shown = render_effect(bare_crt(R"("scanlines": 0, "sharpness": 1)"), bar, 0,
                                       {.sets = {"crt.convergence=4"}});
    CHECK(shown.at(63, 1).r > 0.8);
    CHECK(shown.at(59, 1).b > 0.8);
    CHECK(shown.at(61, 1) == Rgba{0, 1, 0});
}

TEST_CASE("crt's convergence error fringes fine detail without tinting it") {
    const Pixels checks = Pixels::of({40, 10}, [](int x, int y) { return grey((x + y) % 2); });
    const Pixels shown = render_effect(bare_crt(R"("mask": "none")"), checks, 0,
                                       {.size = "240x60", .sets = {"crt.convergence=0.5"}});
    const Pixels side = shown.cropped({12, 0}, {48, 60});
    CHECK(std::ranges::any_of(side.all(), [](Rgba color) { return color.r > color.b + 0.3; }));

    const Rgba mean = in_light(side).mean();
    CHECK(std::abs(mean.r / mean.g - 1) < 0.03);
    CHECK(std::abs(mean.b / mean.g - 1) < 0.03);
}

TEST_CASE("crt's rounded glass darkens at its rim, and the border shows beyond it") {
    const Pixels shown = render_effect(bare_crt(R"("scanlines": 0)"), Pixels({120, 200}, kWhite), 0,
                                       {.sets = {"crt.corner_radius=20", "crt.border_color=#00f"}});
    // The corner's arc crosses the diagonal 20 * (1 - sqrt(0.5)) = 5.9 pixels in.
    CHECK(shown.at(4, 4) == Rgba{0, 0, 1});
    CHECK(shown.at(9, 9) == kWhite);
    CHECK(shown.at(0, 100).r < 0.5);
    CHECK(shown.at(4, 100) == kWhite);
}

TEST_CASE("an interlaced crt draws even rows and odd rows in turn, each in its own place") {
    const Pixels rows = Pixels::of({4, 8}, [](int, int y) {
        return y % 2 == 0 ? Rgba{0.5, 0, 0} : Rgba{0, 0.5, 0};
    });
    const std::vector<Pixels> frames =
        render_effect_clip(bare_crt(R"("interlace": true, "lines": 4, "mask": "none")"), rows,
                           {0, 3}, {.size = "20x40"});
    CHECK(frames[0].mean().g == 0);
    CHECK(frames[1].mean().r == 0);
    CHECK(frames[0].at(9, 12).r > frames[0].at(9, 17).r + 0.3);
    CHECK(frames[1].at(9, 17).g > frames[1].at(9, 12).g + 0.3);
    CHECK(frames[2] == frames[0]);
}

TEST_CASE("crt draws about 270 lines on a 1080-row grid, and warns when they cannot show") {
    const std::string preset =
        R"({"size": [96, 1080], "source": {"type": "test_card"}, "effects": [{"type": "crt"}]})";
    CHECK(warnings_for(preset).empty());
    const std::vector<std::string> warnings = warnings_for(preset, {.size = "x360"});
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].find("--size x540") != std::string::npos);
}

TEST_CASE("phosphor gives only its own colour, as bright as the picture was") {
    const Pixels input = translucent_confetti({9, 5});
    const Pixels shown = render_effect(
        R"({"type": "phosphor", "color": "#0f0", "bleach": 0, "black_level": 0})", input);
    const Pixels light = in_light(input);
    const Pixels expected = Pixels::of(input.size(), [&](int x, int y) {
        const Rgba color = light.at(x, y);
        return Rgba{0, to_encoded(0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b), 0,
                    color.a};
    });
    // The shader's curve is a cheaper one than sRGB's.
    CHECK_THAT(shown, MatchesImage(expected, {.worst = 20 * kStep, .rms = 4 * kStep}));
    CHECK(shown.mean().r + shown.mean().b == 0);
}

TEST_CASE("phosphor bleaches highlights and leaves dim parts their colour") {
    const Pixels input = Pixels::of({2, 1}, [](int x, int) { return grey(x == 0 ? 0.3 : 1); });
    const Pixels shown =
        render_effect(R"({"type": "phosphor", "color": "amber", "bleach": 1})", input);
    CHECK(shown.at(1, 0) == kWhite);
    CHECK(shown.at(0, 0).r > 1.3 * shown.at(0, 0).g);
    CHECK(shown.at(0, 0).g > 3 * shown.at(0, 0).b);
}

TEST_CASE("amber phosphor bleaches through yellow, not beige") {
    const Rgba hot = render_effect(R"({"type": "phosphor", "color": "amber", "bleach": 0.5})",
                                   Pixels({1, 1}, kWhite))
                         .at(0, 0);
    CHECK(hot.g > 0.75);
    CHECK(hot.b < 0.3);
}

TEST_CASE("power shrinks the picture to a line and then a dot, and keeps its light at first") {
    const Pixels input({81, 61}, grey(0.3));
    const std::vector<Pixels> frames =
        render_effect_clip(R"({"type": "power", "off": 0.1, "off_duration": 1})", input, {0, 34});
    CHECK_THAT(frames[3], MatchesImage(input));

    const Size squeezed = lit_size(frames[5], 0.3);
    CHECK(squeezed.width == 81);
    CHECK(squeezed.height < 35);
    CHECK(std::abs(in_light(frames[5]).mean().g / to_linear(0.3) - 1) < 0.25);

    CHECK(lit_size(frames[12], 0.8).height == 1);
    CHECK(lit_size(frames[12], 0.8).width > 20);
    CHECK(lit_size(frames[18], 0.8) == Size{1, 1});
    CHECK(frames[26].at(40, 30).g < 0.5);
    CHECK(frames[33] == Pixels(input.size()));
}

TEST_CASE("power is dark before it is on and after it is off, and draws nothing between") {
    const Pixels input = confetti({12, 9});
    const Pixels dark(input.size());
    const std::string unkeyed = R"({"type": "power"})";
    CHECK(render_effect(unkeyed, input, 0) == dark);
    CHECK(render_effect(unkeyed, input, 60) == input);
    CHECK(render_effect(unkeyed, input, 119) == dark);
    CHECK(plan_for(chain(R"({"type": "test_card"})", unkeyed), 60) == "test_card");

    const std::string outage = R"({"type": "power", "off": 1, "on": 3})";
    CHECK_THAT(render_effect(outage, input, 15), MatchesImage(input));
    CHECK(render_effect(outage, input, 75) == dark);
    CHECK(render_effect(outage, input, 110) == input);
}

}  // namespace retrofx::test
