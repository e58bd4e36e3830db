#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "support/render/render.h"

namespace retrofx::test {
namespace {

constexpr Size kGrid{12, 8};

Pixels on_lcd(const std::string& keys, Rgba color, const std::string& size) {
    return render_effect(R"({"type": "lcd", )" + keys + '}', Pixels(kGrid, color), 0,
                         {.size = size});
}

/// The colour that the picture has from far away, where its light mixes.
Rgba from_afar(const Pixels& picture) {
    Rgba light{0, 0, 0, 0};
    for (const Rgba& each : picture.all()) {
        light = light + Rgba{each.r * each.r, each.g * each.g, each.b * each.b, 1};
    }
    return {std::sqrt(light.r / light.a), std::sqrt(light.g / light.a),
            std::sqrt(light.b / light.a), 1};
}

int count_dips(const std::vector<double>& levels) {
    const auto [min, max] = std::ranges::minmax(levels);
    const double middle = (min + max) / 2;
    int dips = 0;
    for (std::size_t i = 1; i < levels.size(); ++i) {
        if (levels[i - 1] >= middle && levels[i] < middle) ++dips;
    }
    return dips;
}

}  // namespace

TEST_CASE("keep_visible draws two-pixel cells on an output too small for the grid's") {
    const Pixels input({4, 3}, grey(0.5));
    const Pixels coarse = render_effect(R"({"type": "lcd"})", input, 0, {.size = "8x6"});
    CHECK(coarse.at(0, 0) != coarse.at(1, 1));
    CHECK_THAT(render_effect(R"({"type": "lcd", "keep_visible": true})", input.enlarged(2)),
               MatchesImage(coarse));
}

TEST_CASE("lcd ends each cell with a gap of the width and colour asked for") {
    const Pixels input = confetti(kGrid);
    const Pixels got =
        render_effect(R"({"type": "lcd", "strength": 1, "gap": 0.4, "gap_color": "#336699"})",
                      input, 0, {.size = "60x40"});
    const Pixels expected = Pixels::of(got.size(), [&](int x, int y) {
        const bool is_gap = x % 5 >= 3 || y % 5 >= 3;
        return is_gap ? Rgba{0.2, 0.4, 0.6} : got.at(x - x % 5, y - y % 5);
    });
    CHECK_THAT(got, MatchesImage(expected));
    CHECK(got.at(0, 0) != got.at(5, 0));
}

TEST_CASE("lcd has one gap per cell at non-integer cell sizes") {
    const Pixels got = on_lcd(R"("strength": 1)", grey(0.5), "53x35");
    std::vector<double> across(53);
    std::vector<double> down(35);
    for (int x = 0; x < 53; ++x) across[x] = got.at(x, 2).g;
    for (int y = 0; y < 35; ++y) down[y] = got.at(2, y).g;
    CHECK(count_dips(across) == kGrid.width);
    CHECK(count_dips(down) == kGrid.height);
}

TEST_CASE("lcd's stripes run red, green, blue") {
    const Pixels got = on_lcd(R"("strength": 1, "stripes": 1)", grey(0.4), "36x24");
    for (int x = 0; x < 36; ++x) {
        CAPTURE(x);
        CHECK(got.at(x, 0)[x % 3] > 1.5 * got.at(x, 0)[(x + 1) % 3]);
        CHECK(got.at(x, 0)[x % 3] > 1.5 * got.at(x, 0)[(x + 2) % 3]);
    }
}

TEST_CASE("lcd keeps a middling colour's light, at any size") {
    const std::string keys = GENERATE(R"("strength": 1)", R"("strength": 0.7, "stripes": 1)");
    const std::string size = GENERATE("36x24", "60x40", "53x35");
    CAPTURE(keys, size);
    const Rgba color{0.4, 0.2, 0.47};
    const Pixels got = on_lcd(keys, color, size);
    CHECK(std::ranges::min(got.all(), {}, &Rgba::b).b < 0.85 * color.b);
    CHECK_THAT(Pixels({1, 1}, from_afar(got)),
               MatchesImage(Pixels({1, 1}, color), {.worst = 2 * kStep}));
}

TEST_CASE("lcd makes 90% of a change in its response time, at any frame rate") {
    const std::string preset = chain(R"({"type": "color", "color": ["t < 1", "t >= 1", 0]})",
                                     R"({"type": "lcd", "strength": 0, "response": 0.5})");
    for (const int fps : {10, 24, 60}) {
        CAPTURE(fps);
        // The last red frame is one before a second.
        const Pixels got =
            render(preset, fps - 1 + fps / 2, {.sets = {"size=3x2", fmt::format("fps={}", fps)}});
        CHECK_THAT(got, MatchesImage(Pixels({3, 2}, {0.1, 0.9, 0}), {.worst = 1.5 * kStep}));
    }
}

}  // namespace retrofx::test
