#include <cmath>

#include <fmt/core.h>

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr Rgba kRed{1, 0, 0, 1};
constexpr Rgba kBlue{0, 0, 1, 1};

/// Draws `above` as a layer with these keys on `below`.
Pixels layered(const Pixels& below, const Pixels& above, const std::string& keys,
               FrameIndex frame = 0, const Flags& flags = {}) {
    above.save_png("above.png");
    return render_effect(R"({"type": "layer", "source": "above.png", )" + keys + "}", below, frame,
                         flags);
}

/// `color` takes a place in `above`'s box, whose corner is at `corner`.
template <typename Function>
Pixels pasted(Pixels below, Offset corner, Size box, Function color) {
    for (int y = 0; y < box.height; ++y) {
        for (int x = 0; x < box.width; ++x) below.at(corner.x + x, corner.y + y) = color(x, y);
    }
    return below;
}

/// Red is the clip's time in tenths, so a frame shows which moment it was drawn for.
const char* const kClockFace = R"({"type": "color", "color": ["t / 10", 0, 0]})";

double time_shown(const Pixels& frame) {
    return frame.at(0, 0).r * 10;
}

}  // namespace

TEST_CASE_METHOD(Scratch, "blends follow the W3C's compositing formula, with any alpha") {
    const Pixels below = translucent_confetti({9, 5}, 1);
    const Pixels above = translucent_confetti({9, 5}, 2);
    const std::string mode = GENERATE("normal", "add", "screen", "multiply");
    const Pixels expected = Pixels::of(below.size(), [&](int x, int y) {
        const Rgba b = below.at(x, y);
        const Rgba s = above.at(x, y);
        const double sa = s.a * 0.8;
        const double alpha = sa + b.a - sa * b.a;
        const auto channel = [&](int i) {
            const double both = mode == "normal"   ? s[i]
                                : mode == "add"    ? s[i] + b[i]
                                : mode == "screen" ? 1 - (1 - s[i]) * (1 - b[i])
                                                   : s[i] * b[i];
            const double sum = sa * (1 - b.a) * s[i] + b.a * (1 - sa) * b[i] + sa * b.a * both;
            return std::min(sum / std::max(alpha, 1e-9), 1.0);
        };
        return Rgba{channel(0), channel(1), channel(2), alpha};
    });
    CAPTURE(mode);
    CHECK_THAT(layered(below, above, fmt::format(R"("blend": "{}", "opacity": 0.8)", mode)),
               MatchesImage(expected));
}

TEST_CASE_METHOD(Scratch, "a layer at integer pixel positions is pasted exactly") {
    const Pixels below = confetti({12, 10}, 1);
    const Pixels above = confetti({4, 2}, 2);
    const auto same = [&](int x, int y) { return above.at(x, y); };
    const auto matches = [&](Offset corner, Size box, auto color) {
        return MatchesImage(pasted(below, corner, box, color));
    };

    CHECK_THAT(layered(below, above, R"("mix": 1)"), matches({4, 4}, {4, 2}, same));
    CHECK_THAT(layered(below, above, R"("anchor": [1, 1])"), matches({8, 8}, {4, 2}, same));
    CHECK_THAT(layered(below, above, R"("anchor": [0, 0], "position": ["1 + frame", 3])", 2),
               matches({3, 3}, {4, 2}, same));
    CHECK_THAT(layered(below, above, R"("scale": 2)"),
               matches({2, 3}, {8, 4}, [&](int x, int y) { return above.at(x / 2, y / 2); }));
    CHECK_THAT(layered(below, above, R"("stretch": [-1, 1])"),
               matches({4, 4}, {4, 2}, [&](int x, int y) { return above.at(3 - x, y); }));
    CHECK_THAT(layered(below, above, R"("rotation": 90)"),
               matches({5, 3}, {2, 4}, [&](int x, int y) { return above.at(y, 1 - x); }));
    CHECK_THAT(layered(below, above, R"("region": [1, 1, 2, 1], "position": [3, 0.5])"),
               matches({2, 0}, {2, 1}, [&](int x, int) { return above.at(1 + x, 1); }));
    CHECK_THAT(layered(below, above, R"("region": ["frame", 0, 2, 2])", 2),
               matches({5, 4}, {2, 2}, [&](int x, int y) { return above.at(2 + x, y); }));
    CHECK_THAT(layered(below, above, R"("mix": 1)", 0, {.size = "36x30"}),
               MatchesImage(pasted(below, {4, 4}, {4, 2}, same).enlarged(3)));
}

TEST_CASE_METHOD(Scratch, "a quad is in perspective: the middle lies where its diagonals cross") {
    const Pixels quarters = Pixels::of({16, 16}, [](int x, int y) {
        return Rgba{x < 8 ? 0.0 : 1.0, y < 8 ? 0.0 : 1.0, 1, 1};
    });
    const Pixels got = layered(Pixels({100, 100}), quarters,
                               R"("quad": [[40, 10], [60, 10], [90, 90], [10, 90]])");
    // The diagonals cross a fifth of the way down, at (50, 26).
    CHECK(got.at(47, 23) == Rgba{0, 0, 1, 1});
    CHECK(got.at(52, 23) == Rgba{1, 0, 1, 1});
    CHECK(got.at(47, 32) == Rgba{0, 1, 1, 1});
    CHECK(got.at(52, 32) == Rgba{1, 1, 1, 1});
    CHECK(got.mean().b * 100 * 100 == Approx((20 + 80) / 2 * 80).epsilon(0.002));
}

TEST_CASE_METHOD(Scratch, "a layer that shrinks turns fine detail grey") {
    const Pixels checks = Pixels::of({64, 64}, [](int x, int y) { return grey((x + y) % 2); });
    const Pixels got = layered(Pixels({64, 64}), checks, R"("scale": "1 - 0.7 * t")", 30);
    CHECK_THAT(got.cropped({26, 26}, {12, 12}),
               MatchesImage(Pixels({12, 12}, grey(0.5)), {.worst = 0.08}));
}

TEST_CASE_METHOD(Scratch, "a mask hides a layer by the channel that is asked for") {
    const Pixels mask = translucent_confetti({6, 4}, 3);
    mask.save_png("mask.png");
    const auto masked = [](const std::string& keys) {
        return layered(Pixels({6, 4}, kBlue), Pixels({6, 4}, kRed), R"("mask": "mask.png")" + keys);
    };
    const auto by = [&](auto level) {
        const auto color = [&](int x, int y) { return mix(kBlue, kRed, level(mask.at(x, y))); };
        return MatchesImage(Pixels::of(mask.size(), color), {.worst = 2 * kStep});
    };
    CHECK_THAT(masked(""),
               by([](Rgba m) { return m.a * (0.2126 * m.r + 0.7152 * m.g + 0.0722 * m.b); }));
    CHECK_THAT(masked(R"(, "mask_channel": "green")"), by([](Rgba m) { return m.a * m.g; }));
    CHECK_THAT(masked(R"(, "mask_channel": "alpha", "mask_invert": true)"),
               by([](Rgba m) { return 1 - m.a; }));
}

TEST_CASE("time in a layer counts from its start, and its own keys use its parent's") {
    const std::string layer = fmt::format(
        R"({{"type": "layer", "source": {}, "from": 2, "opacity": "t / 4"}})", kClockFace);
    CHECK(time_shown(render_effect(layer, Pixels({4, 2}), 90)) == Approx(0.75).margin(0.04));
}

TEST_CASE_METHOD(Scratch, "a wrong layer is refused") {
    const auto with = [](const std::string& keys) {
        return layered(Pixels({8, 8}), Pixels({4, 4}), keys);
    };
    CHECK_THROWS_WITH(with(R"("quad": [[0, 0], [8, 0], [0, 8], [8, 8]])"), has("cross or fold"));
    CHECK_THROWS_WITH(with(R"("quad": [[0, 0], [8, 0], [8, 8]])"), has("four corners"));
    CHECK_THROWS_WITH(with(R"("scale": 2, "quad": [[0, 0], [8, 0], [8, 8], [0, 8]])"),
                      has("cannot be used with"));
    CHECK_THROWS_WITH(with(R"("region": [0, 0, "t + 1", 2])"), has("cannot be animated"));
    CHECK_THROWS_WITH(with(R"("region": [4, 0, 2, 2])"), has("outside its source"));
}

TEST_CASE("a named chain is drawn once, however many layers show it") {
    const std::string layer = R"({"type": "layer", "source": {"type": "chain", "name": "a"},
                                  "region": [0, 0, 8, 8], "rotation": 30})";
    const std::string plan = plan_for(fmt::format(
        R"({{"chains": {{"a": {{"source": {{"type": "test_card"}}}}}},
             "source": {{"type": "color"}}, "effects": [{0}, {0}, {0}]}})",
        layer));
    CAPTURE(plan);
    CHECK(plan.find("test_card") != std::string::npos);
    CHECK(plan.find("test_card") == plan.rfind("test_card"));
}

TEST_CASE("a named chain cannot read itself, or be misspelt") {
    const std::string source = R"("source": {"type": "chain", "name": "atlas"})";
    const auto with = [&](const std::string& name, const std::string& chain) {
        return plan_for(fmt::format(R"({{"chains": {{"{}": {{{}}}}}, {}}})", name, chain, source));
    };
    CHECK_THROWS_WITH(with("atlas", source), has("reads itself"));
    CHECK_THROWS_WITH(
        with("atlas",
             R"("source": {"type": "color"}, "effects": [{"type": "layer", )" + source + "}]"),
        has("reads itself"));
    CHECK_THROWS_WITH(with("atlass", source), has(R"(did you mean "atlass")"));
}

TEST_CASE("a timeline plays its clips in turn, each from its own start, with fades") {
    const std::string preset = fmt::format(
        R"({{"size": [4, 2], "fps": 2, "source": {{"type": "timeline", "clips": [
            {{"source": {{"type": "color", "color": "white"}}, "duration": 2, "fade": 1}},
            {{"source": {0}, "duration": 2}},
            {{"source": {{"type": "color", "color": "blue"}}, "duration": 3, "fade": 1,
              "fade_out": 1}}]}}}})",
        kClockFace);
    REQUIRE(compose(preset).frame_count == 14);
    const std::vector<Rgba> expected{
        kBlack,       grey(0.5),   kWhite,          kWhite, kBlack, {0.05, 0, 0}, {0.1, 0, 0},
        {0.15, 0, 0}, {0.2, 0, 0}, {0.125, 0, 0.5}, kBlue,  kBlue,  kBlue,        {0, 0, 0.5}};
    const std::vector<Pixels> frames = render_clip(preset, {0, 14});
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        CAPTURE(frame);
        CHECK_THAT(frames[frame], MatchesImage(Pixels({4, 2}, expected[frame])));
    }
}

TEST_CASE("a timeline of captions fades over the picture beneath, unless it has a fade_color") {
    const auto captions = [](const std::string& keys) {
        const std::string clip =
            R"({"source": {"type": "color", "color": "#f008"}, "duration": 2, "fade": 1, "fade_out": 1})";
        return render_effect_clip(R"({"type": "layer", "source": {"type": "timeline", "clips": [)" +
                                      clip + "]" + keys + "}}",
                                  Pixels({4, 2}, kBlue), {0, 5}, {.sets = {"fps=2"}});
    };
    const std::vector<Pixels> frames = captions("");
    const std::array shares{0.0, 0.5, 1.0, 0.5, 0.0};
    for (std::size_t frame = 0; frame < shares.size(); ++frame) {
        CAPTURE(frame);
        const Rgba expected = mix(kBlue, kRed, shares.at(frame) * 0x88 / 255);
        CHECK_THAT(frames[frame], MatchesImage(Pixels({4, 2}, expected)));
    }
    CHECK(captions(R"(, "fade_color": "white")")[4] == Pixels({4, 2}, kWhite));
}

TEST_CASE("a region of a world shows that part of it, with its shadows in place") {
    const std::string camera = GENERATE("{}", R"({"position": [30, 14], "zoom": 2})");
    const auto world = [&](const std::string& keys) {
        return fmt::format(R"({{"size": [48, 32], "source": {{"type": "color"}}, "effects": [
            {{"type": "layer", "anchor": [0, 0], "camera": {0}, {2}
             "source": {{"type": "shapes", "background": "white", "shapes": [
                 {{"type": "occluders", "occluders": {1}, "color": "red"}}]}},
             "effects": [{{"type": "vision", "viewer": [26, 14], "occluders": {1},
                          "hidden_color": "#0008"}}]}}]}})",
                           camera, "[[[30, 10], [34, 10], [34, 18], [30, 18]]]", keys);
    };
    CAPTURE(camera);
    CHECK_THAT(render(world(R"("region": [20, 4, 24, 20],)")).cropped({0, 0}, {24, 20}),
               MatchesImage(render(world("")).cropped({20, 4}, {24, 20})));
}

TEST_CASE_METHOD(Scratch, "a timeline takes its footage's size") {
    ffmpeg("-f lavfi -i testsrc2=s=32x24:r=10:d=3 -f lavfi -i sine=d=3 clip.mp4");
    const preset::Composition composition = compose(chain(R"({"type": "timeline", "clips": [
        {"source": {"type": "color"}, "duration": 1},
        {"source": "clip.mp4", "duration": 2, "fade": 0.5},
        {"source": {"type": "color"}, "duration": 1, "fade": 0.4}]})"));
    CHECK(composition.size == Size{32, 24});
    CHECK(composition.frame_count == 40);
}

TEST_CASE_METHOD(Scratch, "a preset as a source is as it is alone, with its vars and its chains") {
    write_file("inner.json", R"({"size": [24, 16], "duration": 1, "seed": 5, "vars": {"grain": 0},
        "chains": {"card": {"source": {"type": "test_card"}}},
        "source": {"type": "chain", "name": "card"},
        "effects": [{"type": "noise", "amount": "grain * progress"}]})");
    const std::string outer =
        chain(R"({"type": "preset", "path": "inner.json", "vars": {"grain": 0.4}})");
    CHECK(compose(outer).frame_count == 30);
    CHECK(render(outer, 20) == render(read_file("inner.json"), 20, {.sets = {"vars.grain=0.4"}}));
    CHECK_THROWS_WITH(compose(chain(R"({"type": "preset", "name": "none"})")), has("has no"));
}

TEST_CASE_METHOD(Scratch, "a source that is fitted to the world follows the camera") {
    const Pixels level = confetti({40, 30});
    level.save_png("level.png");
    const std::string preset = R"({"size": [8, 6], "source": {"path": "level.png", "fit": "world"},
                                   "camera": {"position": ["20 + frame", 10]}})";
    CHECK_THAT(render(preset, 3), MatchesImage(level.cropped({19, 7}, {8, 6})));
    CHECK_THAT(render(preset, 3, {.size = "16x12", .sets = {"camera.zoom=0.5"}}),
               MatchesImage(level.cropped({15, 4}, {16, 12})));
}

}  // namespace retrofx::test
