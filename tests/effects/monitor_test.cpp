#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/pending_file.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr Rgba kRed{1, 0, 0, 1};
constexpr Rgba kGreen{0, 1, 0, 1};
constexpr Rgba kCrawl{0.2, 0.4, 0.5, 1};

double smoothstep(double from, double to, double x) {
    const double share = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

double band(double mask, double edge, double rest = 0.5) {
    const double lit = smoothstep(0.8 * edge, edge, mask);
    return std::max(lit * (1 - smoothstep(edge, edge + 0.1, mask)), rest * lit);
}

Rgba opaque(Rgba light) {
    return {std::min(light.r, 1.0), std::min(light.g, 1.0), std::min(light.b, 1.0), 1};
}

/// Every layer has its own colour, and their sum exceeds white.
std::string monitor_with(const std::string& more) {
    return R"({"type": "monitor", "alert": 0.25,
        "crawl": {"speed": 0.7, "rest": 0.3, "color": [0, 0.8, 0.4], "alert_color": [1, 0, 0]},
        "pulse": {"speed": 2, "color": [0.4, 0.8, 0], "alert_color": [0, 0, 1]},
        "still": {"color": [0, 0.4, 0.8], "alert_color": [1, 1, 0]}, )" +
           more + '}';
}

Pixels light_of(const Pixels& mask, double t) {
    return Pixels::of(mask.size(), [&](int x, int y) {
        const Rgba m = mask.at(x, y);
        Rgba light = Rgba{0.25, 0.6, 0.3} * band(m.r, 1 - std::fmod(0.7 * t, 1), 0.3) +
                     Rgba{0.3, 0.6, 0.25} * band(m.g, 0.5 + 0.5 * std::sin(2 * t)) +
                     Rgba{0.25, 0.55, 0.6} * m.b;
        light.a = 1;
        return light;
    });
}

template <typename Function>
Pixels mapped(const Pixels& input, Function color) {
    return Pixels::of(input.size(), [&](int x, int y) { return color(input.at(x, y)); });
}

}  // namespace

TEST_CASE("monitor follows its formula, and is opaque whatever its input's alpha") {
    const Pixels mask = translucent_confetti({23, 11});
    const std::vector<Pixels> frames =
        render_effect_clip(monitor_with(R"("ghost": 0)"), mask, {0, 90});
    for (int frame = 0; frame < 90; frame += 7) {
        CAPTURE(frame);
        CHECK_THAT(frames[frame], MatchesImage(mapped(light_of(mask, frame / 30.0), opaque)));
    }
}

TEST_CASE("monitor's fringe is an offset copy with rotated channels") {
    const Pixels mask = confetti({300, 9});
    const Pixels light = light_of(mask, 1);
    const Pixels expected = Pixels::of(mask.size(), [&](int x, int y) {
        const Rgba on = light.sample(x + 0.5 + 0.3, y + 0.5 + 0.009);
        return opaque(light.at(x, y) + Rgba{on.b, on.r, on.g} * 0.4);
    });
    CHECK_THAT(render_effect(monitor_with(R"("ghost": 0.4)"), mask, 30),
               MatchesImage(expected, {.worst = 1.5 * kStep}));
}

TEST_CASE("monitor lights each texel before it is scaled") {
    const Pixels mask = confetti({12, 8});
    const Pixels light = mapped(light_of(mask, 1), opaque);
    const std::string effect = monitor_with(R"("ghost": 0)");
    const Pixels halved = Pixels::of({6, 4}, [&](int x, int y) {
        return light.cropped({2 * x, 2 * y}, {2, 2}).mean();
    });
    const Pixels smooth = Pixels::of(
        {36, 24}, [&](int x, int y) { return light.sample((x + 0.5) / 3, (y + 0.5) / 3); });
    const Tolerance twice_rounded{.worst = 2.5 * kStep};
    CHECK_THAT(render_effect(effect, mask, 30, {.size = "6x4"}),
               MatchesImage(halved, twice_rounded));
    CHECK_THAT(render_effect(effect, mask, 30, {.size = "36x24", .sets = {"source.filter=linear"}}),
               MatchesImage(smooth, twice_rounded));
}

TEST_CASE("a mask value of 0 is never lit, even when the front reaches 0") {
    Pixels mask({2, 1});
    mask.at(1, 0) = {0, kStep, 0, 1};
    const Pixels lit = render_effect(R"({"type": "monitor", "ghost": 0,
        "crawl": {"speed": 0, "phase": 0.99999999},
        "pulse": {"speed": 0, "phase": 0.75, "color": "lime"}})",
                                     mask);
    CHECK(lit.at(0, 0) == kBlack);
    CHECK(lit.at(1, 0).g > 0.99);
}

TEST_CASE("monitor's sweep and pulse both close a loop") {
    const Pixels mask = confetti({9, 5});
    const Pixels looped = render_effect(monitor_with(R"("ghost": 0)"), mask, 45,
                                        {.sets = {"loop=true", "duration=4"}});
    // 2.8 sweeps become 3, and 1.27 pulses become 1.
    const Flags rates{.sets = {"monitor.crawl.speed=0.75", "monitor.pulse.speed=1.5707963"}};
    CHECK_THAT(looped, MatchesImage(render_effect(monitor_with(R"("ghost": 0)"), mask, 45, rates)));
}

TEST_CASE_METHOD(Scratch, "each layer reads its own mask and channel, of any size") {
    const Pixels coarse = translucent_confetti({4, 3}, 1);
    const Pixels fine = mapped(confetti({24, 12}, 2), [](Rgba color) { return grey(color.r); });
    const Pixels packed = confetti({12, 6}, 3);
    coarse.save_png("coarse.png");
    fine.save_png("fine.png");
    const Pixels expected = Pixels::of({24, 12}, [&](int x, int y) {
        const Rgba own = packed.at(x / 2, y / 2);
        return opaque(kRed * band(coarse.at(x / 6, y / 4).a, 0.5) +
                      kGreen * band(fine.at(x, y).r, 0.5 + 0.5 * std::sin(1.0)) +
                      Rgba{0, 0, 0.4} * own.b + Rgba{0, 0, 0.6} * band(own.g, 0.25, 0) +
                      Rgba{0, 0, 0.4} * coarse.at(x / 6, y / 4).r);
    });
    CHECK_THAT(render_effect(R"({"type": "monitor", "ghost": 0,
        "crawl": {"mask": "coarse.png", "channel": "alpha", "color": "red"},
        "pulse": {"mask": "fine.png", "color": "lime"},
        "still": {"color": [0, 0, 0.4]},
        "extra": [{"mode": "crawl", "channel": "green", "phase": 0.25, "rest": 0, "color": "#009"},
                  {"mode": "still", "mask": "coarse.png", "channel": "red"}]})",
                             packed, 30, {.size = "24x12"}),
               MatchesImage(expected, {.worst = 2 * kStep}));
}

TEST_CASE_METHOD(Scratch, "a 16-bit mask keeps its bits through a region and a grid") {
    // All of these round to 2 in 8 bits.
    const auto value_at = [](int x) { return 400 + 15 * (x / 2); };
    std::string file = "P6 32 4 65535\n";
    for (int i = 0; i < 32 * 4; ++i) {
        const int value = value_at(i % 32);
        file += {static_cast<char>(value / 256), static_cast<char>(value % 256), 0, 0, 0, 0};
    }
    write_file("deep.ppm", file);
    ffmpeg("-i deep.ppm deep.png");

    const std::string monitor =
        R"({"type": "monitor", "ghost": 0, "crawl": {"speed": 0, "phase": 0.991}})";
    const Pixels expected = Pixels::of({16, 2}, [&](int x, int) {
        return opaque(kCrawl * band(value_at(2 * x) / 65535.0, 0.009));
    });
    const std::string cells = R"({"path": "deep.png", "grid": [16, 2]})";
    CHECK_THAT(render(chain(cells, monitor), 0, {.size = "16x2"}), MatchesImage(expected));
    CHECK_THAT(render(R"({"size": [12, 2], "source": {"type": "color"}, "effects": [
                   {"type": "layer", "region": [3, 0, 12, 2], "size": [12, 2], "source": )" +
                      cells + R"(, "effects": [)" + monitor + "]}]}"),
               MatchesImage(expected.cropped({3, 0}, {12, 2})));
}

TEST_CASE("a still layer refuses a speed") {
    CHECK_THROWS_WITH(
        render_effect(R"({"type": "monitor", "extra": [{"mode": "still", "speed": 1}]})",
                      confetti({2, 2})),
        has(R"(a still layer has no "speed")"));
}

}  // namespace retrofx::test
