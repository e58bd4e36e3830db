#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/render/render.h"

namespace retrofx::test {
namespace {

/// Where curvature reads, for a point of the output.
Vec2 bowed(Vec2 uv, double amount) {
    return {uv.x + amount * (2 * uv.x - 1) * uv.y * (uv.y - 1),
            uv.y + amount * (2 * uv.y - 1) * uv.x * (uv.x - 1)};
}

/// The amplitude of one frequency down a column. `cycles_at` takes y.
template <typename Function>
double wave_in(const Pixels& picture, int x, Function cycles_at) {
    const int rows = picture.size().height;
    const double mean = picture.cropped({x, 0}, {1, rows}).mean().g;
    Vec2 sum;
    for (int y = 0; y < rows; ++y) {
        const double angle = 2 * std::numbers::pi * cycles_at(y);
        sum = sum + Vec2{std::cos(angle), std::sin(angle)} * (picture.at(x, y).g - mean);
    }
    return 2 * std::hypot(sum.x, sum.y) / rows;
}

/// Measures moire: the strongest low frequency that the scanlines lack, over several columns.
double moire_in(const Pixels& picture) {
    double worst = 0;
    for (int x = 0; x < picture.size().width; x += 5) {
        for (int cycles = 1; cycles <= picture.size().height / 8; ++cycles) {
            worst = std::max(worst, wave_in(picture, x, [&](int y) {
                                 return static_cast<double>(cycles * y) / picture.size().height;
                             }));
        }
    }
    return worst;
}

Pixels blurred_along(const Pixels& input, Offset step, double sigma) {
    const int reach = static_cast<int>(5 * sigma);
    return Pixels::of(input.size(), [&](int x, int y) {
        Rgba sum = kClear;
        for (int i = -reach; i <= reach; ++i) {
            sum = sum + input.clamped_at(x + i * step.x, y + i * step.y) *
                            std::exp(-i * i / (2 * sigma * sigma));
        }
        return sum * (1 / (sigma * std::sqrt(2 * std::numbers::pi)));
    });
}

/// Converts encoded colour to the glow's working space: a square law with a linear toe.
Pixels light_of(const Pixels& picture) {
    const auto light = [](double level) { return level * (level + 0.08) / 1.08; };
    return Pixels::of(picture.size(), [&](int x, int y) {
        const Rgba color = picture.at(x, y);
        return Rgba{light(color.r), light(color.g), light(color.b)};
    });
}

/// The covariance of two channels' deviations from mid grey.
double covariance(const Pixels& a, int a_channel, const Pixels& b, int b_channel) {
    double sum = 0;
    for (std::size_t i = 0; i < a.all().size(); ++i) {
        sum += (a.all()[i][a_channel] - 128 * kStep) * (b.all()[i][b_channel] - 128 * kStep);
    }
    return sum / static_cast<double>(a.size().area());
}

double correlation(const Pixels& a, const Pixels& b) {
    return covariance(a, 1, b, 1) / std::sqrt(covariance(a, 1, a, 1) * covariance(b, 1, b, 1));
}

Pixels mid_grey() {
    return Pixels({96, 64}, grey(128 * kStep));
}

}  // namespace

TEST_CASE("rgb_shift moves each channel by grid pixels, whatever the output's size") {
    Pixels dot({9, 5});
    dot.at(3, 1) = kWhite;
    Pixels expected({9, 5});
    expected.at(5, 1) = {1, 0, 0};
    expected.at(3, 1) = {0, 1, 0};
    expected.at(2, 4) = {0, 0, 1};

    const std::string shift = R"({"type": "rgb_shift", "red": [2, 0], "blue": [-1, 3]})";
    CHECK_THAT(render_effect(shift, dot), MatchesImage(expected, kExactly));
    CHECK_THAT(render_effect(shift, dot, 0, {.size = "27x"}),
               MatchesImage(expected.enlarged(3), kExactly));
}

TEST_CASE("rgb_shift blends for a part of a pixel, and carries alpha along") {
    const Pixels input = translucent_confetti({9, 5});
    const Pixels expected = Pixels::of(input.size(), [&](int x, int y) {
        const Rgba moved = input.sample(x + 0.5 - 1.25, y + 0.5 + 0.5).premultiplied();
        const Rgba still = input.at(x, y).premultiplied();
        return Rgba{still.r, moved.g, still.b, std::max(moved.a, still.a)}.unpremultiplied();
    });
    CHECK_THAT(render_effect(R"({"type": "rgb_shift", "green": [1.25, -0.5]})", input),
               MatchesImage(expected, {.worst = 1.5 * kStep}));
}

TEST_CASE("curvature shows the input where its formula says, with the stages before it") {
    const Pixels input = GENERATE(confetti({31, 19}), translucent_confetti({31, 19}));
    const Pixels expected = Pixels::of(input.size(), [&](int x, int y) {
        const Vec2 from = bowed(input.uv(x, y), 0.4);
        const Rgba color = input.sample(from.x * 31, from.y * 19);
        const double shade = 1 - 2 * (std::pow(from.x - 0.5, 2) + std::pow(from.y - 0.5, 2));
        return Rgba{color.r * shade, color.g * shade, color.b * shade, color.a};
    });
    CHECK_THAT(render_effect(R"({"type": "vignette", "strength": 1, "radius": 0},
                                {"type": "curvature", "amount": 0.4})",
                             input),
               MatchesImage(expected, {.worst = 2.5 * kStep, .rms = 0.7 * kStep}));
}

TEST_CASE("curvature's border shows all of the picture, with a smooth edge") {
    const Pixels result = render_effect(R"({"type": "curvature", "amount": 0.3, "border": true,
                                            "corner_radius": 0, "border_color": "transparent"})",
                                        Pixels({60, 40}, kWhite));
    const Pixels expected = Pixels::of(result.size(), [&](int x, int y) {
        constexpr int kSide = 8;
        int inside = 0;
        for (int row = 0; row < kSide; ++row) {
            for (int column = 0; column < kSide; ++column) {
                const Vec2 uv{(x + (column + 0.5) / kSide) / 60, (y + (row + 0.5) / kSide) / 40};
                const Vec2 middle{0.5, 0.5};
                const Vec2 from = bowed(middle + (uv - middle) * (1 / 0.85), 0.3) - middle;
                inside += std::max(std::abs(from.x), std::abs(from.y)) < 0.5 ? 1 : 0;
            }
        }
        return Rgba{1, 1, 1, static_cast<double>(inside) / (kSide * kSide)};
    });
    CHECK_THAT(result, MatchesImage(expected, {.worst = 0.3, .rms = 0.02}));
    CHECK(result.at(30, 0).a > 0.9);
    CHECK(result.at(0, 20).a > 0.9);
}

TEST_CASE("scanlines darken the last row of each line, and keep a dark colour's brightness") {
    const Pixels input({3, 5}, grey(0.2));
    const int rows = GENERATE(2, 3, 6);
    const Pixels result = render_effect(R"({"type": "scanlines", "strength": 0.5})", input, 0,
                                        {.size = "x" + std::to_string(5 * rows)});
    for (int y = 0; y < 5 * rows; ++y) {
        CAPTURE(rows, y);
        CHECK(result.at(2, y).g == Approx(result.at(0, y % rows).g).margin(1.01 * kStep));
        CHECK((result.at(0, y).g < 0.125) == (y % rows == rows - 1));
    }
    CHECK(result.mean().g == Approx(0.2).epsilon(0.08));
}

TEST_CASE("scanlines have their spacing in grid rows, and crawl down at their speed") {
    const std::vector<Pixels> frames =
        render_effect_clip(R"({"type": "scanlines", "spacing": 3, "speed": 5})",
                           Pixels({2, 12}, grey(0.6)), {0, 2}, {.size = "x24"});
    CHECK(wave_in(frames[0], 0, [](int y) { return y / 6.0; }) > 0.15);
    CHECK_THAT(frames[1].cropped({0, 1}, {4, 23}), MatchesImage(frames[0].cropped({}, {4, 23})));
}

TEST_CASE("scanlines bend with the curvature after them, without moire") {
    const std::string effects =
        R"({"type": "scanlines", "strength": 0.8}, {"type": "curvature", "amount": 0.3})";
    const Pixels input({12, 60}, grey(0.6));

    const Pixels wide = render_effect(effects, input, 0, {.size = "x180"});
    CHECK(wave_in(wide, 18, [&](int y) { return 60 * bowed(wide.uv(18, y), 0.3).y; }) > 0.25);
    CHECK(wave_in(wide, 18, [&](int y) { return 60 * wide.uv(18, y).y; }) < 0.05);

    for (const char* size : {"x70", "x120", "x150", "x180"}) {
        CAPTURE(size);
        CHECK(moire_in(render_effect(effects, input, 0, {.size = size})) < 2.5 * kStep);
    }
}

TEST_CASE("scanlines that the output cannot show are warned of, with a size that would") {
    const std::string preset = R"({"size": [32, 18], "effects": [{"type": "scanlines"}]})";
    const std::vector<std::string> warnings = warnings_for(preset);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], has("--size x36"));
    CHECK(warnings_for(preset, {.size = "x36"}).empty());
}

TEST_CASE("a vignette fades to its colour beyond its radius, and leaves alpha alone") {
    const Pixels input = translucent_confetti({21, 12});
    const Pixels expected = Pixels::of(input.size(), [&](int x, int y) {
        const Vec2 uv = input.uv(x, y);
        const double reach = std::hypot(2 * uv.x - 1, 2 * uv.y - 1) / std::numbers::sqrt2;
        const double share = 0.9 * std::pow(std::max(reach - 0.25, 0.0) / 0.75, 2);
        return mix(input.at(x, y), {0.2, 0, 1, input.at(x, y).a}, share);
    });
    CHECK_THAT(
        render_effect(R"({"type": "vignette", "strength": 0.9, "radius": 0.25, "color": "#30f"})",
                      input),
        MatchesImage(expected));
}

TEST_CASE("bloom screens a Gaussian of the picture's light over it") {
    const Pixels input = Pixels::of({96, 72}, [](int x, int y) {
        if (x >= 25 && x < 44 && y >= 22 && y < 33) return Rgba{1, 0.8, 0.2};
        return x >= 60 && x < 67 && y >= 41 && y < 50 ? Rgba{0, 0.6, 1} : kBlack;
    });
    const int radius = GENERATE(3, 9, 20);
    const Pixels light = light_of(input);
    const Pixels glow =
        blurred_along(blurred_along(light, {1, 0}, radius / 2.0), {0, 1}, radius / 2.0);
    const Pixels expected = Pixels::of(input.size(), [&](int x, int y) {
        const auto screened = [&](int channel) {
            return 1 - (1 - light.at(x, y)[channel]) * (1 - 0.8 * glow.at(x, y)[channel]);
        };
        return Rgba{screened(0), screened(1), screened(2)};
    });

    const Pixels result =
        render_effect(R"({"type": "bloom", "strength": 0.8, "threshold": 0})", input, 0,
                      {.sets = {"bloom.radius=" + std::to_string(radius)}});
    CAPTURE(radius);
    CHECK_THAT(light_of(result), MatchesImage(expected, {.worst = 4 * kStep, .rms = 0.6 * kStep}));
}

TEST_CASE("bloom has the same reach in a picture too tall to be read pixel by pixel") {
    const Pixels input =
        Pixels::of({4, 640}, [](int, int y) { return y >= 200 && y < 320 ? kWhite : kBlack; });
    const Pixels glow = blurred_along(input, {0, 1}, 8);
    const Pixels expected = Pixels::of(
        input.size(), [&](int x, int y) { return mix(input.at(x, y), kWhite, glow.at(x, y).g); });
    CHECK_THAT(light_of(render_effect(R"({"type": "bloom", "radius": 16, "strength": 1})", input)),
               MatchesImage(expected, {.worst = 4 * kStep}));
}

TEST_CASE("bloom leaves colours below its threshold alone") {
    const Pixels bright = confetti({16, 12});
    const Pixels dim =
        Pixels::of(bright.size(), [&](int x, int y) { return mix(kBlack, bright.at(x, y), 0.5); });
    CHECK_THAT(render_effect(R"({"type": "bloom", "radius": 4, "threshold": 0.7})", dim),
               MatchesImage(dim));
}

TEST_CASE(
    "one bright pixel glows as much wherever it is, so that a moving spark does not flicker") {
    for (const int at : {24, 25, 26}) {
        Pixels spark({50, 50});
        spark.at(at, at) = kWhite;
        const Pixels result =
            render_effect(R"({"type": "bloom", "radius": 12, "strength": 4})", spark);
        CAPTURE(at);
        CHECK(light_of(result).mean().g * 50 * 50 == Approx(1 + 4).epsilon(0.1));
    }
}

TEST_CASE("a glow spreads over transparency in its own colour") {
    const Pixels input = Pixels::of({24, 8}, [](int x, int) {
        return x < 12 ? Rgba{1, 0, 0} : Rgba{0, 1, 0, 0};
    });
    const Pixels result = render_effect(R"({"type": "bloom", "radius": 4, "strength": 1})", input);
    const Pixels expected = Pixels::of(input.size(), [](int x, int) {
        return Rgba{1, 0, 0, x < 12 ? 1 : std::erfc((x - 11.5) / (2 * std::numbers::sqrt2)) / 2};
    });
    CHECK_THAT(result, MatchesImage(expected, {.worst = 3 * kStep}));
}

TEST_CASE("noise has no bias, the deviation asked for, and as much colour as asked for") {
    const double color = GENERATE(0.0, 1.0);
    const Pixels grain = render_effect(R"({"type": "noise", "amount": 0.1})", mid_grey(), 0,
                                       {.sets = {"noise.color=" + std::to_string(color)}});
    for (int channel = 0; channel < 3; ++channel) {
        CHECK(grain.mean()[channel] == Approx(128 * kStep).margin(0.005));
        CHECK(std::sqrt(covariance(grain, channel, grain, channel)) == Approx(0.1).epsilon(0.04));
    }
    CHECK(covariance(grain, 0, grain, 2) / 0.01 == Approx(color == 0 ? 1 : 0.25).margin(0.08));

    const Size max{95, 63};
    CHECK(std::abs(correlation(grain.cropped({}, max), grain.cropped({1, 0}, max))) < 0.05);
    CHECK(std::abs(correlation(grain.cropped({}, max), grain.cropped({0, 1}, max))) < 0.05);
}

TEST_CASE("noise depends on the seed, the effect's name and the time, and on nothing else") {
    const std::string noise = R"({"type": "noise", "amount": 0.1, "rate": 15})";
    const std::vector<Pixels> frames = render_effect_clip(noise, mid_grey(), {0, 3});
    const auto is_unrelated = [&](const Pixels& other) {
        return std::abs(correlation(frames[0], other)) < 0.05;
    };
    CHECK(frames[1] == frames[0]);
    CHECK(is_unrelated(frames[2]));
    CHECK(is_unrelated(render_effect(noise, mid_grey(), 0, {.sets = {"seed=1"}})));
    CHECK(is_unrelated(render_effect(noise, mid_grey(), 0, {.sets = {"noise.id=other"}})));
    CHECK(render_effect(noise, mid_grey(), 2) == frames[2]);
    CHECK(render_effect(R"({"type": "rgb_shift"}, )" + noise, mid_grey()) == frames[0]);
}

TEST_CASE("a grain's size is in grid pixels, and grains finer than the output average out") {
    const std::string noise = R"({"type": "noise", "amount": 0.1})";
    const Pixels coarse = render_effect(noise, mid_grey(), 0, {.sets = {"noise.size=2"}});
    const Pixels fine = render_effect(noise, mid_grey());
    CHECK_THAT(coarse, MatchesImage(fine.cropped({}, {48, 32}).enlarged(2), kExactly));

    const Pixels halved = render_effect(noise, mid_grey(), 0, {.size = "48x"});
    CHECK(std::sqrt(covariance(halved, 1, halved, 1)) == Approx(0.05).epsilon(0.08));
}

}  // namespace retrofx::test
