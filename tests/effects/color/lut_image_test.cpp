#include "io/pending_file.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "a LUT image's layout is detected, even where two have one size") {
    const auto [layout, width] = GENERATE(table<std::string, int>(
        {{"hald", 64}, {"tiles", 64}, {"tiles", 256}, {"tiles", 16}, {"tiles-green-up", 256}}));
    const bool is_negative = GENERATE(false, true);
    CAPTURE(layout, width, is_negative);
    const auto graded = [&](Rgba color) {
        return is_negative ? Rgba{1 - color.r, 1 - color.g, 1 - color.b}
                           : Rgba{color.b, 0.2 + 0.6 * color.g, color.r};
    };
    Pixels::of({width, 4096 / width}, [&, own = std::string_view(layout), columns = width / 16](
                                          int x, int y) {
        const int index = y * columns * 16 + x;
        const int blue = own == "hald" ? index / 256 : y / 16 * columns + x / 16;
        const int green = own == "hald" ? index / 16 % 16 : own == "tiles" ? y % 16 : 15 - y % 16;
        return graded({x % 16 / 15.0, green / 15.0, blue / 15.0});
    }).save_png("lut.png");

    const Pixels input = confetti({9, 7});
    const std::string effect = R"({"type": "lut", "path": "lut.png"})";
    CHECK_THAT(
        render_effect(effect, input),
        MatchesImage(Pixels::of(input.size(), [&](int x, int y) { return graded(input.at(x, y)); }),
                     {.worst = 1.5 * kStep}));
    CHECK(choices_for(chain(R"({"type": "color"})", effect)).at(0).value.text() == layout);
}

TEST_CASE_METHOD(Scratch, "a picture is not taken for a LUT") {
    Pixels({320, 200}).save_png("shot.png");
    CHECK_THROWS_WITH(render_effect(R"({"type": "lut", "path": "shot.png"})", Pixels({2, 2})),
                      has("320x200 is not a LUT"));
}

TEST_CASE_METHOD(Scratch, "a Lospec palette equals its list of colours") {
    const Pixels input = ramps({16, 16});
    write_file("two.json", R"({"name": "Two", "author": "", "colors": ["102030", "#f0e0d0"]})");
    CHECK(render_effect(R"({"type": "palette", "colors": "two.json"})", input) ==
          render_effect(R"({"type": "palette", "colors": ["#102030", "#f0e0d0"]})", input));
    write_file("two.json", R"({"colors": ["10203"]})");
    CHECK_THROWS_WITH(render_effect(R"({"type": "palette", "colors": "two.json"})", input),
                      has("two.json:1:13"));
}

}  // namespace retrofx::test
