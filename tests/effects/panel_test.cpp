#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "effects/sources/panel/layout.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

using effects::panel::Box;

std::string panel_of(const std::string& widgets, const std::string& more = "") {
    return R"({"size": [200, 120], "source": {"type": "panel", "widgets": [)" + widgets + "]}" +
           more + '}';
}

/// `visit` takes a pixel's centre and its value. Returns how many there were.
template <typename Function>
int each_lit(const Pixels& pixels, int channel, Function visit) {
    int count = 0;
    for (int y = 0; y < pixels.size().height; ++y) {
        for (int x = 0; x < pixels.size().width; ++x) {
            if (pixels.at(x, y)[channel] == 0) continue;
            visit(Vec2{x + 0.5, y + 0.5}, pixels.at(x, y)[channel]);
            ++count;
        }
    }
    return count;
}

std::set<double> values_in(const Pixels& pixels, int channel) {
    std::set<double> values;
    each_lit(pixels, channel, [&](Vec2, double value) { values.insert(value); });
    return values;
}

}  // namespace

TEST_CASE("each widget draws in its own channel, and only inside its rect") {
    const std::vector<std::pair<std::string, int>> channels{
        {"text", 0}, {"radar", 0},   {"scan", 0}, {"globe", 0}, {"waveform", 1},
        {"bars", 1}, {"buttons", 1}, {"grid", 2}, {"frame", 2}};
    for (const auto& each : channels) {
        CAPTURE(each.first);
        const Pixels drawn =
            render(panel_of(R"({"rect": [30, 10, 150, 90], "type": ")" + each.first + "\"}"));
        for (int channel = 0; channel < 3; ++channel) {
            const auto count = [&](const Pixels& part) {
                return each_lit(part, channel, [](Vec2, double) {});
            };
            CHECK(count(drawn) == count(drawn.cropped({30, 10}, {150, 90})));
            if (channel == each.second) CHECK(count(drawn) > 100);
            if (channel != each.second && channel != 2) CHECK(count(drawn) == 0);
        }
    }
}

TEST_CASE("red and green are never antialiased") {
    for (const char* type : {"text", "radar", "scan", "globe", "waveform", "buttons", "frame"}) {
        CAPTURE(type);
        const Pixels drawn = render(panel_of(
            std::string(R"({"mode": "pulse", "during": [0.2, 0.2], "type": ")") + type + "\"}"));
        const std::set<double> values = values_in(drawn, 1);
        REQUIRE(values.size() == 1);
        CHECK(*values.begin() == Approx(0.8));
    }
}

TEST_CASE("text is timed letter by letter and line by line, and wraps between words") {
    const Pixels drawn = render(panel_of(
        R"({"type": "text", "text": "AB CDE\r\nF", "size": 16, "rect": [0, 0, 40, 48],
            "during": [0, 0.9]})"));
    // Nine steps, with one for each line's end.
    const std::vector<std::pair<Offset, double>> letters{{{0, 0}, 1},     {{8, 0}, 0.9},
                                                         {{0, 16}, 0.7},  {{8, 16}, 0.6},
                                                         {{16, 16}, 0.5}, {{0, 32}, 0.3}};
    for (const auto& letter : letters) {
        const std::set<double> values = values_in(drawn.cropped(letter.first, {8, 16}), 0);
        REQUIRE(values.size() == 1);
        CHECK(*values.begin() == Approx(letter.second).margin(kStep));
    }
    CHECK(values_in(drawn, 0).size() == letters.size());
}

TEST_CASE("a panel joins a letter and its accent") {
    CHECK(render(panel_of(R"({"type": "text", "text": "Cafe\u0301"})")) ==
          render(panel_of(R"({"type": "text", "text": "Caf\u00e9"})")));
}

TEST_CASE("a radar is timed clockwise from the top") {
    const Pixels drawn = render(
        panel_of(R"({"type": "radar", "rect": [0, 0, 101, 101], "blips": 0, "pattern": "solid"})"));
    double worst = 0;
    const int count = each_lit(drawn, 0, [&](Vec2 at, double value) {
        if (at.x == 50.5) return;
        const double turns = std::atan2(at.x - 50.5, 50.5 - at.y) / (2 * std::numbers::pi);
        worst = std::max(worst, std::abs(value - (turns < 0 ? -turns : 1 - turns)));
    });
    CHECK(count > 4000);
    CHECK(worst < 1.01 * kStep);
}

TEST_CASE("the end of a scan is not lost in 8 bits") {
    const Pixels drawn = render(panel_of(
        R"({"type": "scan", "pattern": "solid", "direction": "left", "during": [0.99, 1]})"));
    CHECK(drawn.at(190, 60).r == Approx(2.5 * kStep).margin(0.6 * kStep));
    CHECK(drawn.at(10, 60).r == Approx(kStep));
}

TEST_CASE("bars reach their values") {
    const Pixels drawn =
        render(panel_of(R"({"type": "bars", "values": [0.25, 1, 0.5], "rect": [0, 0, 90, 120]})"));
    std::array<double, 3> tops{120, 120, 120};
    each_lit(drawn, 1, [&](Vec2 at, double) {
        double& top = tops.at(static_cast<std::size_t>(at.x / 30));
        top = std::min(top, at.y);
    });
    CHECK(tops[0] == Approx(90).margin(4));
    CHECK(tops[1] == Approx(0).margin(4));
    CHECK(tops[2] == Approx(60).margin(4));
}

TEST_CASE("any number of tiles fill their area, keep apart and keep a usable shape") {
    const Box area{{10, 20}, {640, 360}};
    std::vector<double> shapes;
    for (int count = 1; count <= 60; ++count) {
        CAPTURE(count);
        shapes.push_back(std::array{1.4, 1.0, 2.5, 1.0, 1.5}.at(count % 5));
        const std::vector<Box> boxes = effects::panel::tile(area, shapes);
        REQUIRE(boxes.size() == shapes.size());
        double worst_bend = 0;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const double shape = boxes[i].size.x / boxes[i].size.y;
            worst_bend = std::max({worst_bend, shape / shapes[i], shapes[i] / shape});
        }
        CHECK(worst_bend < 2.5);

        int misses = 0;
        for (int i = 1; i < 500; ++i) {
            const Vec2 at = area.at({std::fmod(i * 0.7548777, 1), std::fmod(i * 0.5698403, 1)});
            const auto holders = std::ranges::count_if(boxes, [&](Box box) {
                return at.x >= box.corner.x && at.x < box.end().x && at.y >= box.corner.y &&
                       at.y < box.end().y;
            });
            misses += holders == 1 ? 0 : 1;
        }
        CHECK(misses == 0);
    }
}

TEST_CASE("a widget with no rect avoids one that has a rect") {
    const Pixels drawn =
        render(panel_of(R"({"type": "bars"}, {"type": "radar", "rect": [0, 0, 90, 120]})"));
    CHECK(values_in(drawn.cropped({0, 0}, {90, 120}), 1).empty());
    CHECK_FALSE(values_in(drawn, 1).empty());
}

TEST_CASE("a panel's randomness follows the preset's seed and the widget's") {
    const Pixels first = render(panel_of(R"({"type": "bars"})"));
    CHECK(render(panel_of(R"({"type": "bars"})")) == first);
    CHECK(render(panel_of(R"({"type": "bars", "seed": 1})")) != first);
    CHECK(render(panel_of(R"({"type": "bars"})", R"(, "seed": 5)")) != first);
}

TEST_CASE_METHOD(Scratch, "a panel saved in 8 bits lights as the panel does") {
    const std::string screen = R"({"size": [480, 270], "source": {"type": "panel"})";
    const Pixels texture = render(screen + '}');
    for (int channel = 0; channel < 3; ++channel) CHECK(values_in(texture, channel).size() > 50);
    CHECK_THAT(render_effect(R"({"type": "monitor"})", texture, 30),
               MatchesImage(render(screen + R"(, "effects": [{"type": "monitor"}]})", 30),
                            {.worst = 8 * kStep, .rms = 0.5 * kStep}));
}

TEST_CASE("a panel of any size draws, and says what does not fit") {
    for (const char* size : {"1x1", "7x300", "40x30"}) {
        CHECK_NOTHROW(
            render(R"({"source": {"type": "panel"}, "size": ")" + std::string(size) + "\"}"));
    }
    CHECK(warnings_for(R"({"source": {"type": "panel"}})").empty());
    CHECK_THAT(warnings_for(panel_of(R"({"type": "text", "text": "A\nB", "size": 100})")).at(0),
               has("too long for its box"));
    CHECK_THROWS_WITH(render(panel_of(R"({"type": "grid", "rect": [0, 0, 5]})")),
                      has("a rect is [x, y, width, height]"));
    CHECK_THROWS_WITH(render(panel_of(R"({"type": "grid", "rect": [200, 0, 5, 5]})")),
                      has("outside the panel, which is 200x120"));
}

TEST_CASE("a trace scrolls by its speed, and a globe is back after one turn") {
    const Flags flags{.sets = {"fps=10", "duration=3"}};
    const std::string trace = panel_of(
        R"({"type": "waveform", "rect": [0, 0, 200, 120], "speed": 0.5, "cycles": 2, "noise": 0})");
    // A sine wave that has moved by half of its cycle is upside down.
    const auto mean_row = [&](FrameIndex frame) {
        double sum = 0;
        const int count = each_lit(render(trace, frame, flags).cropped({20, 0}, {10, 120}), 1,
                                   [&](Vec2 at, double) { sum += at.y; });
        return sum / count;
    };
    CHECK(std::abs(mean_row(0) - 60) > 25);
    CHECK(mean_row(0) + mean_row(5) == Approx(120).margin(2));

    const std::string globe = panel_of(R"({"type": "globe", "speed": 0.5})");
    CHECK_FALSE(render(globe, 7, flags) == render(globe, 0, flags));
    CHECK(render(globe, 20, flags) == render(globe, 0, flags));
}

TEST_CASE_METHOD(Scratch, "an image widget draws the same lines on any background") {
    const auto drawn = [](Rgba line, Rgba background) {
        Pixels::of({200, 120}, [&](int x, int y) {
            return x == 50 || y == 70 ? line : background;
        }).save_png("art.png");
        return render(
            panel_of(R"({"type": "image", "path": "art.png", "rect": [0, 0, 200, 120]})"));
    };
    const Pixels on_clear = drawn({1, 0, 0}, kClear);
    CHECK(each_lit(on_clear, 0, [](Vec2 at, double) { CHECK((at.x == 50.5 || at.y == 70.5)); }) ==
          319);
    CHECK(drawn(kBlack, kWhite) == on_clear);
    CHECK(drawn(kWhite, kBlack) == on_clear);
}

}  // namespace retrofx::test
