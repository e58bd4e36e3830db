// The tube looks on footage of any size, and the effects' keys that only they use.

#include <algorithm>
#include <cmath>

#include "base/color.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr const char* kBareAutoCrt =
    R"({"type": "crt", "lines": "auto", "curvature": 0, "corner_radius": 0, "halation": 0})";

/// The dark gaps between scanlines down the middle column of a flat picture.
int gaps_in(const Pixels& picture) {
    const int x = picture.size().width / 2;
    int gaps = 0;
    for (int y = 1; y < picture.size().height; ++y) {
        const double here = picture.at(x, y).g;
        const bool is_last = y + 1 == picture.size().height;
        if (here < picture.at(x, y - 1).g && (is_last || here <= picture.at(x, y + 1).g)) ++gaps;
    }
    return gaps;
}

/// The correlation between two pictures' green channels.
double green_correlation(const Pixels& a, const Pixels& b) {
    const Vec2 mean{a.mean().g, b.mean().g};
    double product = 0;
    Vec2 squares;
    for (std::size_t i = 0; i < a.all().size(); ++i) {
        const Vec2 off = Vec2{a.all()[i].g, b.all()[i].g} - mean;
        product += off.x * off.y;
        squares = squares + Vec2{off.x * off.x, off.y * off.y};
    }
    return product / std::sqrt(squares.x * squares.y);
}

bool states(const std::vector<scene::Choice>& choices, const std::string& key) {
    return std::ranges::count(choices, key, &scene::Choice::key) == 1;
}

}  // namespace

TEST_CASE("automatic lines follow a game's rows where they can show, and the output elsewhere") {
    const auto [rows, height, lines] = GENERATE(table<int, int, int>({{200, 1000, 200},
                                                                      {270, 540, 270},
                                                                      {270, 360, 120},
                                                                      {270, 270, 135},
                                                                      {270, 180, 90},
                                                                      {540, 1080, 360},
                                                                      {720, 720, 240}}));
    CAPTURE(rows, height);
    const Pixels shown =
        render_effect(kBareAutoCrt, Pixels({12, rows}, grey(0.5)), 0,
                      {.size = "24x" + std::to_string(height), .sets = {"source.fit=stretch"}});
    CHECK(gaps_in(shown) == lines);
}

TEST_CASE("overlaid lines keep a colour's light, on flat or curved glass") {
    const double level = GENERATE(0.03, 0.2, 0.6);
    const std::string curvature = GENERATE("0", "0.1");
    CAPTURE(level, curvature);
    const Pixels shown =
        render_effect(kBareAutoCrt, Pixels({60, 720}, grey(level)), 0,
                      {.sets = {"crt.halation=0.1", "crt.curvature=" + curvature}});
    // Bands of moire would make some lines brighter than others.
    for (int y = 60; y < 660; y += 21) {
        const Pixels line = shown.cropped({12, y}, {6, 3});
        double light = 0;
        for (const Rgba color : line.all()) light += to_linear(color.g) / 18;
        CHECK(std::abs(to_encoded(light) - level) < 3 * kStep);
    }
}

TEST_CASE("overlaid lines with everything turned off give the picture back, alpha too") {
    const Pixels input = translucent_confetti({9, 400});
    CHECK_THAT(
        render_effect(kBareAutoCrt, input, 0, {.sets = {"crt.scanlines=0", "crt.mask=none"}}),
        MatchesImage(input));
}

TEST_CASE_METHOD(Scratch, "the tube looks keep single pixels of footage that has no grid") {
    const std::string look = GENERATE("crt", "pvm", "arcade", "amber", "green");
    CAPTURE(look);
    const Pixels random = confetti({480, 720});
    const Pixels specks = Pixels::of(
        random.size(), [&](int x, int y) { return grey(random.at(x, y).g > 0.7 ? 1 : 0.1); });
    specks.save_png("specks.png");
    const Pixels shown =
        render(look, 0, {.input = "specks.png", .sets = {"vars.curve=0", "vars.bezel=false"}});
    CHECK(green_correlation(shown.cropped({200, 300}, {80, 80}),
                            specks.cropped({200, 300}, {80, 80})) > 0.85);
}

TEST_CASE_METHOD(Scratch, "a tube look draws 1080p footage in one full-size pass") {
    const std::string look = GENERATE("crt", "pvm", "arcade", "tv", "amber", "green");
    Pixels({1920, 1080}, grey(0.4)).save_png("capture.png");
    const std::string plan = detailed_plan_for(look, 0, {.input = "capture.png"});
    CAPTURE(look, plan);
    int passes = 0;
    for (std::size_t at = 0; (at = plan.find("1920x1080", at)) != std::string::npos; ++at) ++passes;
    // The first is the upload. A housing is drawn once, in a pass of its own.
    CHECK(passes == (plan.find(", bezel 1920x1080 once") == std::string::npos ? 2 : 3));
}

TEST_CASE_METHOD(Scratch, "a tube look suits any output size, and says when it has no mask") {
    const std::string look = GENERATE("crt", "pvm", "arcade", "tv", "amber", "green");
    Pixels({480, 270}).save_png("game.png");
    for (const int width : {960, 854, 640, 480, 320}) {
        CAPTURE(look, width);
        const Flags flags{
            .input = "game.png", .size = std::to_string(width) + 'x', .sets = {"vars.bezel=false"}};
        CHECK(warnings_for(look, {.input = flags.input, .size = flags.size}).empty());
        CHECK(warnings_for(look, flags).empty());
        const std::vector<scene::Choice> choices = choices_for(look, flags);
        CHECK(states(choices, "lines") == (width != 960));
        CHECK(states(choices, "mask") == (width == 320 && look != "amber" && look != "green"));
    }
}

TEST_CASE_METHOD(Scratch,
                 "a number of rows reduces the footage by a whole factor, even on a grid") {
    const auto [rows, grid, lines] = GENERATE(
        table<int, std::string, int>({{200, "none", 180}, {540, "none", 540}, {100, "8x270", 90}}));
    CAPTURE(rows, grid);
    Pixels({32, 1080}, grey(0.5)).save_png("capture.png");
    const Pixels shown = render("pvm", 0,
                                {.input = "capture.png",
                                 .size = "x1080",
                                 .sets = {"vars.rows=" + std::to_string(rows),
                                          "source.grid=" + grid, "crt.corner_radius=0"}});
    CHECK(gaps_in(shown) == lines);
}

TEST_CASE("a low-resolution afterglow leaves a still picture's detail alone") {
    const Pixels input = confetti({8, 540});
    CHECK_THAT(render_effect(R"({"type": "afterglow", "resolution": "low"})", input, 2),
               MatchesImage(input));
}

TEST_CASE("low-resolution glows and trails match the full ones") {
    const std::string effect =
        GENERATE(R"({"type": "bloom", "radius": 24)", R"({"type": "afterglow")");
    CAPTURE(effect);
    const Pixels bar =
        Pixels::of({16, 540}, [](int, int y) { return grey(y / 60 == 4 ? 0.9 : 0); });
    // The picture dims after its first frame, which leaves a trail.
    const std::string dimmed = R"({"type": "grade", "gain": "#444", "from": 0.03}, )";
    const bool has_trail = effect.find("afterglow") != std::string::npos;
    const auto drawn = [&](const std::string& resolution) {
        return render_effect(
            (has_trail ? dimmed : "") + effect + R"(, "resolution": ")" + resolution + "\"}", bar,
            1);
    };
    const Pixels full = drawn("full");
    const Pixels low = drawn("low");
    CHECK(full.at(8, has_trail ? 270 : 236).g > (has_trail ? 0.4 : 0.1));
    for (const int y : {220, 236, 244, 270, 304}) {
        CHECK(std::abs(low.at(8, y).g - full.at(8, y).g) < 3 * kStep);
    }
}

TEST_CASE("ntsc's automatic filter is a notch for a console, and a comb for 480 lines") {
    const auto [rows, filter] = GENERATE(table<int, std::string>({{240, "notch"}, {480, "comb"}}));
    const Pixels input = confetti({32, rows});
    CHECK(render_effect(R"({"type": "ntsc", "filter": "auto"})", input) ==
          render_effect(R"({"type": "ntsc", "filter": ")" + filter + "\"}", input));
}

TEST_CASE_METHOD(Scratch,
                 "glow lights up a highlight's surroundings, and leaves dim areas as they were") {
    Pixels::of({320, 180}, [](int x, int) {
        return grey(x < 80 ? 1 : x < 200 ? 0 : 0.4);
    }).save_png("bars.png");
    const auto drawn = [](const std::string& glow) {
        return render(
            "crt", 0,
            {.input = "bars.png", .size = "960x", .sets = {"vars.curve=0", "vars.glow=" + glow}});
    };
    const Pixels plain = drawn("0");
    const Pixels glowing = drawn("0.2");
    CHECK(glowing.at(250, 270).g > plain.at(250, 270).g + 0.1);
    CHECK(glowing.cropped({450, 200}, {400, 100}) == plain.cropped({450, 200}, {400, 100}));
    CHECK(plain.cropped({120, 240}, {60, 60}).mean().g > 0.96);
}

}  // namespace retrofx::test
