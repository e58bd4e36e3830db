// Tests the built-in looks on footage of common sizes.

#include "effects/color/swatches.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "gameboy shows four shades, from its ink to its paper") {
    grey_ramp().save_png("ramp.png");
    const Pixels result =
        render("gameboy", 0,
               {.input = "ramp.png",
                .sets = {"size=256x", "vars.cells=0", "vars.ink=#003", "vars.paper=#cf9"}});
    CHECK(colors_in(result) == std::set<Rgb>{0x000033, 0x445555, 0x88aa77, 0xccff99});
}

TEST_CASE_METHOD(Scratch, "the palette looks keep a console's pixels, and suit 1080p at 640x") {
    const std::string look = GENERATE("gameboy", "cga", "pico8", "one-bit", "ps1");
    CAPTURE(look);
    const Pixels console = confetti({256, 240});
    console.save_png("console.png");
    CHECK_THAT(
        render(look, 0, {.input = "console.png", .size = "256x", .sets = {"vars.strength=0"}}),
        MatchesImage(console));

    const std::string capture = R"({"size": [1920, 1080], "source": {"type": "color"},
        "effects": [{"type": "preset", "name": ")" +
                                look + R"("}]})";
    CHECK(warnings_for(capture, {.size = "640x"}).empty());
}

TEST_CASE_METHOD(Scratch, "the palette and LCD looks suit small outputs with no warning") {
    const std::string look = GENERATE("gameboy", "lcd", "cga", "pico8", "one-bit", "ps1");
    for (const Size capture : {Size{1282, 722}, Size{600, 362}, Size{320, 180}}) {
        Pixels(capture).save_png("capture.png");
        for (const char* size : {"", "960x", "700x", "480x", "200x"}) {
            CAPTURE(look, capture, size);
            CHECK(warnings_for(look, {.input = "capture.png", .size = size}).empty());
        }
    }
}

TEST_CASE_METHOD(Scratch, "camcorder keeps its lettering in the corners of any shape of picture") {
    for (const Size size : {Size{180, 320}, Size{420, 180}}) {
        CAPTURE(size);
        Pixels(size).save_png("black.png");
        const Pixels result =
            render("camcorder", 0,
                   {.input = "black.png", .size = to_string(size), .sets = {"vars.wear=0"}});
        const auto is_lettered = [&](Offset corner, Size part) {
            return std::ranges::max(result.cropped(corner, part).all(), {}, &Rgba::g).g > 0.5;
        };
        CHECK(is_lettered({0, 0}, {30, 30}));
        CHECK(is_lettered({size.width - 30, size.height - 30}, {30, 25}));
        CHECK_FALSE(is_lettered({0, 30}, {size.width, size.height - 75}));
    }
}

}  // namespace retrofx::test
