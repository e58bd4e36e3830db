#include "effects/color/swatches.h"
#include "effects/color_tables/palette_setting.h"
#include "io/pending_file.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

using namespace std::string_literals;

std::vector<Rgb> read_palette(const std::string& name, const std::string& bytes) {
    write_file(name, bytes);
    return effects::read_palette_file(name);
}

}  // namespace

TEST_CASE("Oklab has the published values for red and white") {
    const effects::Vec3 red = effects::to_oklab(0xff0000);
    CHECK(std::hypot(red[0] - 0.62796, red[1] - 0.22486, red[2] - 0.12585) < 1e-4);
    const effects::Vec3 white = effects::to_oklab(0xffffff);
    CHECK(std::hypot(white[0] - 1, white[1], white[2]) < 1e-4);
}

TEST_CASE_METHOD(Scratch, "palette picks the nearest of 256 colours in Oklab, and keeps alpha") {
    const Pixels swatches = confetti({16, 16}, 5);
    swatches.save_png("swatches.png");
    const std::set<Rgb> colors = colors_in(swatches);
    const std::string effect = R"({"type": "palette", "colors": "swatches.png"})";

    const Pixels input = translucent_confetti({16, 16});
    const Pixels expected = mapped(input, [&](Rgba color) {
        const effects::Vec3 a = effects::to_oklab(packed(color));
        Rgba nearest = unpacked(std::ranges::min(colors, {}, [&](Rgb each) {
            const effects::Vec3 b = effects::to_oklab(each);
            return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
        }));
        nearest.a = color.a;
        return nearest;
    });
    CHECK_THAT(render_effect(effect, input), MatchesImage(expected, kExactly));
    CHECK_THAT(render_effect(effect, swatches), MatchesImage(swatches, kExactly));
}

TEST_CASE("a ramp gives each shade an equal part of the greys, in whatever order it is written") {
    const auto banded = [](const std::vector<Rgb>& shades) {
        return Pixels::of({256, 1}, [&](int x, int) { return unpacked(shades[x / 64]); });
    };
    CHECK_THAT(render_effect(R"({"type": "palette", "colors": "gameboy"})", grey_ramp()),
               MatchesImage(banded(builtin("gameboy")), kExactly));
    CHECK_THAT(render_effect(R"({"type": "palette", "match": "lightness",
                                 "colors": ["#004", "#001", "#003", "#002", "#001"]})",
                             grey_ramp()),
               MatchesImage(banded({0x11, 0x22, 0x33, 0x44}), kExactly));
}

TEST_CASE("palette leaves only its own colours after a smooth enlargement") {
    const Pixels result = render_effect(
        R"({"type": "blur", "radius": 2}, {"type": "palette", "colors": ["#777", "#888"]})",
        grey_ramp(), 0, {.size = "999x"});
    CHECK(colors_in(result) == std::set<Rgb>{0x777777, 0x888888});
}

TEST_CASE_METHOD(Scratch, "every form of palette file gives the same colours") {
    const std::vector<Rgb> expected{0x0a0b0c, 0x1d2b53, 0xff004d};
    const std::string triples = "\x0a\x0b\x0c\x1d\x2b\x53\xff\x00\x4d"s;
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.hex", "0a0b0c\n1d2b53\nff004d"},
        {"b.HEX", "\xef\xbb\xbf# 3 colours\r\n#dark\r\n\r\n#0A0B0C ; ink\r\n0x1d2b53, ff004d,\r\n"},
        {"a.txt", ";paint.net Palette File\nFF0a0b0c\nFF1d2b53\nFFff004d\n"},
        {"a.gpl",
         "GIMP Palette\nName: Mine 2\nColumns: 4\n#Colors: 3\n"
         " 10  11  12\tDark\n29 43 83 #1d2b53\n\n255 0 77\n"},
        {"a.pal", "\xef\xbb\xbfJASC-PAL\r\n0100\r\n3\r\n10 11 12\r\n29 43 83\r\n255 0 77\r\n\r\n"},
        {"b.pal", "10 11 12\r29 43 83\r255 0 77\r"},
        {"utf8.pal", "# Caf\xc3\xa9s\n10 11 12\n29 43 83\n255 0 77\n"},
        {"latin1.pal", "10 11 12 Caf\xe9\r\n29 43 83\r\n255 0 77\r\n\x1a"},
        {"c.pal",
         "RIFF\x2a\0\0\0PAL note\1\0\0\0a\0data\x10\0\0\0\0\3\3\0"
         "\x0a\x0b\x0c\0\x1d\x2b\x53\0\xff\x00\x4d\0"s},
        {"d.pal", triples},
        {"a.act", triples + std::string(759, '\0') + "\0\3\xff\xff"s},
    };
    for (const auto& [name, bytes] : files) {
        CAPTURE(name);
        CHECK(read_palette(name, bytes) == expected);
    }

    Pixels swatches = strip(expected).enlarged(8);
    swatches.at(0, 0) = kClear;
    swatches.save_png("a.png");
    CHECK(effects::read_palette_file("a.png") == expected);
    CHECK(read_palette("vga.pal", "\x3f\x15\x2a" + std::string(765, '\0')).front() == 0xff55aa);
    CHECK(read_palette("pale.pal", "\xc4\xcf\xa1\x4d\x53\x0a") ==
          std::vector<Rgb>{0xc4cfa1, 0x4d530a});
    CHECK(read_palette("nes.pal", std::string(1536, '\x80')).size() == 64);
}

TEST_CASE_METHOD(Scratch, "a bad palette is refused with its file and line") {
    const std::vector<std::array<std::string, 3>> files{
        {"a.hex", "000000\r\n\r\n#ff00zz\r\n", "a.hex:3: expected a colour"},
        {"a.gpl", "GIMP Palette\n0 0 256\n", "a.gpl:2: expected red, green and blue"},
        {"a.pal", "JASC-PAL\n0100\n2\n0 0 0\n", "a.pal:4: the header promises 2"},
        {"b.pal", "\xff\xfeJ\0A\0S\0C\0-\0P\0A\0L\0"s, "b.pal:1: this file is UTF-16"},
        {"b.hex", "000000\n#fffff\n", "b.hex:2: expected a colour"},
        {"e.pal",
         "\xff\xfe"
         "1\0 \0"
         "2\0 \0"
         "3\0\r\0\n\0\n\0"s,
         "e.pal:1: this file is UTF-16"},
        {"c.pal", "\1\2\3\4", "not whole triples"},
        {"d.pal", "RIFF\0\0\0\0PAL data\0\0\0\0\0\3\3\0abcd"s, "cut short"},
        {"a.ase", "", "must end in"},
    };
    for (const auto& file : files) check_refusal([&] { read_palette(file[0], file[1]); }, file[2]);

    write_file("empty.hex", "; nothing\n");
    confetti({20, 20}).save_png("photo.png");
    const std::vector<std::array<std::string, 2>> settings{
        {R"("gamboy")", R"(did you mean "gameboy")"},
        {R"(["#0008"])", "must be opaque"},
        {R"("empty.hex")", "has no colours"},
        {R"("photo.png")", "limit of 256"},
        {R"("c64", "bits": 2)", "either"},
    };
    for (const auto& each : settings) {
        const std::string effect = R"({"type": "dither", "colors": )" + each[0] + '}';
        check_refusal([&] { plan_for(chain(R"({"type": "test_card"})", effect)); }, each[1]);
    }
}

}  // namespace retrofx::test
