// The keys "aspect" and "compare".

#include "preset/document.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "a new aspect keeps the footage whole, over a dim, blurred copy") {
    const Pixels input = confetti({64, 32});
    input.save_png("in.png");
    const Pixels drawn = render(R"({"source": "in.png", "aspect": "1:2"})", 0, {.size = "64x"});
    REQUIRE(drawn.size() == Size{64, 128});
    CHECK_THAT(drawn.cropped({0, 48}, input.size()), MatchesImage(input));
    const Rgba mean = input.cropped({24, 0}, {16, 12}).mean();
    CHECK_THAT(drawn.cropped({0, 0}, {64, 48}),
               MatchesImage(Pixels({64, 48}, grey(0.55 * mean.g)), {.worst = 0.3, .rms = 0.07}));
}

TEST_CASE_METHOD(Scratch, "a focus pans the crop, and stops at the edge") {
    const Pixels input = confetti({64, 32});
    input.save_png("in.png");
    const std::vector<Pixels> frames = render_all(R"({"aspect": 1, "fps": 2, "duration": 1.5,
        "source": {"path": "in.png", "focus": {"keys": [[0, [0.375, 0.5]], [1, [1, 0.5]]]}}})",
                                                  {});
    CHECK_THAT(frames[0], MatchesImage(input.cropped({8, 0}, {32, 32})));
    CHECK_THAT(frames[1], MatchesImage(input.cropped({28, 0}, {32, 32})));
    CHECK_THAT(frames[2], MatchesImage(input.cropped({32, 0}, {32, 32})));
}

TEST_CASE("a title is laid out again in a new aspect, as if it had been written for it") {
    const std::string title =
        chain(R"({"type": "text", "text": "NO SHIP LEAVES AT NIGHT", "size": 16})");
    CHECK_THAT(render(title, 0, {.sets = {"size=256x144", "aspect=9:16"}}),
               MatchesImage(render(title, 0, {.sets = {"size=144x256"}})));
}

TEST_CASE("a title that is moved or enlarged stays whole in a new aspect") {
    const Scratch scratch;
    Pixels({640, 360}).save_png("black.png");
    const std::string placement =
        GENERATE(R"("position": ["22%", "15%"])", R"("position": [480, 300])",
                 R"("scale": {"keys": [[0, 1], [0.5, 1.5]]})",
                 R"("position": {"keys": [[0, ["-50%", "50%"]], [0.5, ["22%", "50%"]]]})");
    const std::string title =
        R"({"type": "layer", "source": {"type": "text", "text": "THE LEGEND OF HARBOR", "size": 24}, )";
    const Pixels drawn =
        render(chain(R"({"path": "black.png", "fit": "cover"})", title + placement + '}'), 45,
               {.size = "180x", .sets = {"aspect=9:16", "duration=2"}});
    CHECK(drawn.mean().r > 0.002);
    for (const int x : {0, 177}) CHECK(drawn.cropped({x, 0}, {3, 320}).mean().r == 0);
}

TEST_CASE("every built-in preset takes a vertical aspect") {
    for (const std::string& name : preset::builtin_names()) {
        CAPTURE(name);
        const Size size = compose(name, {.sets = {"aspect=9:16"}}).size;
        CHECK(size.width * 16.0 / 9 == Approx(size.height).margin(1));
    }
    CHECK_THROWS_WITH(compose("crt", {.sets = {"aspect=9:0"}}), has("9:16"));
}

TEST_CASE("a comparison has the input on the left, and the result on the right") {
    const Pixels input = confetti({40, 8});
    const std::string effect = R"({"type": "phosphor"})";
    const Pixels result = render_effect(effect, input);
    const auto check_edge = [&](const std::string& mode, FrameIndex frame, int edge) {
        const Pixels drawn =
            render_effect(effect, input, frame, {.sets = {"duration=4", "compare=" + mode}});
        CHECK_THAT(drawn.cropped({}, {edge - 1, 8}),
                   MatchesImage(input.cropped({}, {edge - 1, 8})));
        const Size right{39 - edge, 8};
        CHECK_THAT(drawn.cropped({edge + 1, 0}, right),
                   MatchesImage(result.cropped({edge + 1, 0}, right)));
    };
    check_edge("split", 30, 20);
    check_edge("wipe", 30, 3);
    check_edge("wipe", 90, 36);

    const Pixels both =
        Pixels::of({80, 8}, [&](int x, int y) { return (x < 40 ? input : result).at(x % 40, y); });
    CHECK_THAT(render_effect(effect, input, 0, {.sets = {"compare=side"}}), MatchesImage(both));
}

}  // namespace retrofx::test
