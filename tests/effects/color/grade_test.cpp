#include <numbers>

#include "base/color.h"
#include "effects/color/swatches.h"
#include "effects/color_tables/cube_file.h"
#include "io/pending_file.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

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
    // Only tetrahedral interpolation gives the maximum and minimum channel exactly.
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
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1\n", "greater than its minimum"},
        {"LUT_2D_SIZE 2\n", "a.cube:1: expected TITLE"},
    };
    for (const auto& file : files) {
        write_file("a.cube", file[0]);
        check_refusal([] { effects::read_cube_file("a.cube"); }, file[1]);
    }
}

}  // namespace retrofx::test
