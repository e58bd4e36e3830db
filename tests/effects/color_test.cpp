// Palettes, dither, grades and LUTs.

#include "base/color.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <set>

#include "base/error.h"
#include "base/pending_file.h"
#include "effects/color/cube_file.h"
#include "effects/color/palette_setting.h"
#include "effects/color/thresholds.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

using effects::Rgb;
using namespace std::string_literals;

Rgb packed(Rgba color) {
    const auto byte = [](double level) { return static_cast<unsigned>(std::lround(255 * level)); };
    return effects::pack_rgb(byte(color.r), byte(color.g), byte(color.b));
}

Rgba unpacked(Rgb color) {
    const auto [red, green, blue] = effects::channels_of(color);
    return {red, green, blue};
}

std::set<Rgb> colors_in(const Pixels& pixels) {
    std::set<Rgb> colors;
    for (const Rgba pixel : pixels.all()) colors.insert(packed(pixel));
    return colors;
}

const std::vector<Rgb>& builtin(const std::string& name) {
    return std::ranges::find(effects::builtin_palettes(), name, &effects::NamedPalette::name)
        ->palette.colors;
}

Pixels strip(const std::vector<Rgb>& colors) {
    return Pixels::of({static_cast<int>(colors.size()), 1},
                      [&](int x, int) { return unpacked(colors[x]); });
}

Pixels grey_ramp() {
    return Pixels::of({256, 1}, [](int x, int) { return grey(x / 255.0); });
}

/// The mean of what the effect makes of each pixel, enlarged to a patch.
Pixels patch_means(const std::string& effect, const Pixels& input, int side) {
    const Pixels result = render_effect(effect, input.enlarged(side));
    return Pixels::of(input.size(), [&](int x, int y) {
        return result.cropped({x * side, y * side}, {side, side}).mean();
    });
}

template <typename Function>
Pixels mapped(const Pixels& input, Function function) {
    return Pixels::of(input.size(), [&](int x, int y) { return function(input.at(x, y)); });
}

template <typename Function>
Pixels mapped_channels(const Pixels& input, Function function) {
    return mapped(input, [&](Rgba c) {
        const auto each = [&](double level) { return std::clamp(function(level), 0.0, 1.0); };
        return Rgba{each(c.r), each(c.g), each(c.b), c.a};
    });
}

template <typename Work>
void check_refusal(Work work, const std::string& part) {
    std::string message;
    try {
        work();
    } catch (const InputError& error) {
        message = error.what();
    }
    CAPTURE(message, part);
    CHECK(message.find(part) != std::string::npos);
}

std::vector<Rgb> read_palette(const std::string& name, const std::string& bytes) {
    write_file(name, bytes);
    return effects::read_palette_file(name);
}

template <typename Function>
std::string cube_entries(int size, Function function) {
    std::string text;
    for (int i = 0; i < size * size * size; ++i) {
        const auto level = [&](int step) { return step % size / (size - 1.0); };
        const Rgba entry = function(Rgba{level(i), level(i / size), level(i / size / size)});
        for (int channel = 0; channel < 3; ++channel) text += std::to_string(entry[channel]) + ' ';
        text += '\n';
    }
    return text;
}

Pixels through_lut(const std::string& text, const Pixels& input) {
    write_file("a.cube", text);
    return render_effect(R"({"type": "lut", "path": "a.cube"})", input);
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
    CHECK(read_palette("nes.pal", std::string(1536, '\x80')).size() == 64);
}

TEST_CASE_METHOD(Scratch, "a bad palette is refused with its file and line") {
    const std::vector<std::array<std::string, 3>> files{
        {"a.hex", "000000\r\n\r\n#ff00zz\r\n", "a.hex:3: expected a colour"},
        {"a.gpl", "GIMP Palette\n0 0 256\n", "a.gpl:2: expected red, green and blue"},
        {"a.pal", "JASC-PAL\n0100\n2\n0 0 0\n", "a.pal:4: the header promises 2"},
        {"b.pal", "\xff\xfeJ\0A\0S\0C\0-\0P\0A\0L\0"s, "b.pal:1: this file is UTF-16"},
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

TEST_CASE("grade with no keys adds no work") {
    const std::string card = R"({"type": "test_card"})";
    CHECK(plan_for(chain(card, R"({"type": "grade"})")) == plan_for(chain(card)));
}

TEST_CASE("grade's tone keys follow their formulas, in order") {
    const Pixels input = translucent_confetti({9, 5});
    const Pixels expected = mapped_channels(input, [](double level) {
        level = to_encoded(to_linear(level) / 2) + 0.1;
        level = std::sqrt(std::clamp(0.5 + 1.1 * (level - 0.5), 0.0, 1.0));
        return 0.2 + 0.6 * level;
    });
    CHECK_THAT(render_effect(R"({"type": "grade", "exposure": -1, "brightness": 0.1, "gamma": 2,
                                 "contrast": 1.1, "lift": "#333", "gain": "#ccc"})",
                             input),
               MatchesImage(expected));
}

TEST_CASE("grade's colour keys change colour and keep brightness") {
    const auto luma = [](Rgba c) { return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b; };
    const auto graded = [](const std::string& keys, Rgba color) {
        return render_effect(R"({"type": "grade", )" + keys + '}', Pixels({1, 1}, color)).at(0, 0);
    };
    const Rgba red{0.8, 0.4, 0.4};
    CHECK(packed(graded(R"("saturation": 0)", red)) == packed(grey(luma(red))));

    const Rgba green = graded(R"("hue": 120)", red);
    CHECK(std::abs(green.r - green.b) < 1.5 * kStep);
    CHECK(std::abs(green.g - green.r - 0.4) < 1.5 * kStep);
    CHECK(std::abs(luma(green) - luma(red)) < kStep);

    const Rgba warm = graded(R"("temperature": 0.5)", grey(0.6));
    CHECK((warm.r > warm.g && warm.g > warm.b));
    CHECK(std::abs(luma({to_linear(warm.r), to_linear(warm.g), to_linear(warm.b)}) -
                   to_linear(0.6)) < kStep);
    const Rgba magenta = graded(R"("tint": 0.5)", grey(0.6));
    CHECK((magenta.r == magenta.b && magenta.r > magenta.g));
}

TEST_CASE("local contrast deepens an edge and leaves flat parts alone") {
    const Pixels input = Pixels::of({64, 4}, [](int x, int) { return grey(x < 32 ? 0.4 : 0.6); });
    const Pixels result =
        render_effect(R"({"type": "grade", "local_contrast": 1, "local_radius": 8})", input);
    const double lift = 0.1 * std::erfc(0.5 / 4 / std::numbers::sqrt2);
    CHECK(std::abs(result.at(31, 1).g - (0.4 - lift)) < 3 * kStep);
    CHECK(std::abs(result.at(32, 1).g - (0.6 + lift)) < 3 * kStep);
    CHECK(packed(result.at(4, 1)) == packed(grey(0.4)));
}

TEST_CASE_METHOD(Scratch, "a cube is interpolated by tetrahedra, with red changing fastest") {
    // Only tetrahedra give the largest and the least channel exactly.
    const auto function = [](Rgba c) {
        return Rgba{std::max({c.r, c.g, c.b}), 0.7 * c.r + 0.3 * c.b, std::min(c.g, c.b), c.a};
    };
    const Pixels input = translucent_confetti({16, 16});
    for (const int size : {2, 17}) {
        const std::string header = "LUT_3D_SIZE " + std::to_string(size) + '\n';
        CHECK_THAT(through_lut(header + cube_entries(size, function), input),
                   MatchesImage(mapped(input, function)));
    }
}

TEST_CASE_METHOD(Scratch, "curves span their domain, and come before a cube") {
    const Pixels input = confetti({9, 5});
    CHECK_THAT(through_lut("\xef\xbb\xbf# Peak\r\nTITLE \"A #1, 2\"\r\n\r\nLUT_1D_SIZE 3\r\n"
                           "DOMAIN_MIN .25 .25 .25\r\nDOMAIN_MAX 0.75 0.75 0.75\r\n"
                           "0 0 0\r\n# top\r\n+1\t1.0\t1e0 \r\n0 0 0",
                           input),
               MatchesImage(mapped_channels(
                   input, [](double level) { return 1 - 4 * std::abs(level - 0.5); })));

    const auto turn = [](Rgba c) { return Rgba{c.g, c.b, c.r}; };
    CHECK_THAT(through_lut("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n0 0 0\n2 1 0\n" +
                               cube_entries(2, turn),
                           input),
               MatchesImage(mapped(input, [](Rgba c) {
                   return Rgba{c.g / 2, 0, c.r};
               })));
}

TEST_CASE_METHOD(Scratch, "a bad LUT is refused with its file and line") {
    const std::vector<std::array<std::string, 2>> files{
        {"0 0 0\n", "a.cube:1: LUT_3D_SIZE or LUT_1D_SIZE must come"},
        {"# big\nLUT_3D_SIZE 130\n", "a.cube:2: expected a size from 2 to the limit of 129"},
        {"LUT_1D_SIZE 2\n0 0 0\n0,5 0,5 0,5\n", "a.cube:3: expected 3 numbers"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", "a.cube:3: expected 3 numbers"},
        {"LUT_3D_SIZE 2\n0 0 0\n", "a.cube:2: the file ends after 1 of the 8"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1\n", "a.cube:4: there are more than the 2"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1\n", "maximum over its minimum"},
        {"LUT_2D_SIZE 2\n", "a.cube:1: expected TITLE"},
    };
    for (const auto& file : files) {
        write_file("a.cube", file[0]);
        check_refusal([] { effects::read_cube_file("a.cube"); }, file[1]);
    }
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
        // A window this wide hides the dots themselves, and leaves any beats.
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
