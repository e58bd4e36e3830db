#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// `input` as an image source with more `keys`, shown at `size`.
Pixels shown(const Pixels& input, const std::string& size, const std::string& keys = "") {
    const Scratch scratch;
    input.save_png("in.png");
    return render(chain(R"({"type": "image", "path": "in.png", )" + keys + "}"), 0, {.size = size});
}

/// The reference for the `sharp` filter: each pixel is the mean of the area that it covers.
Pixels by_area(const Pixels& input, Size size) {
    const auto share = [](int from, int from_count, int to, int to_count) {
        const int low = std::max(from * to_count, to * from_count);
        const int high = std::min((from + 1) * to_count, (to + 1) * from_count);
        return std::max(high - low, 0) / static_cast<double>(from_count);
    };
    const Size from = input.size();
    return Pixels::of(size, [&](int x, int y) {
        Rgba sum = kClear;
        for (int row = 0; row < from.height; ++row) {
            for (int column = 0; column < from.width; ++column) {
                sum = sum + input.at(column, row).premultiplied() *
                                (share(column, from.width, x, size.width) *
                                 share(row, from.height, y, size.height));
            }
        }
        return sum.unpremultiplied();
    });
}

Pixels between_bars(const Pixels& picture, Size size, Offset corner) {
    Pixels result(size, kClear);
    for (int y = 0; y < picture.size().height; ++y) {
        for (int x = 0; x < picture.size().width; ++x) {
            result.at(corner.x + x, corner.y + y) = picture.at(x, y);
        }
    }
    return result;
}

/// Ten different frames, as the sequence `clip` and as `clip.mkv`: lossless, at 10 a second.
struct Clip : Scratch {
    static Pixels frame(int number) { return confetti({6, 4}, number); }

    Clip() {
        for (int i = 0; i < 10; ++i) frame(i).save_png("clip/" + std::to_string(i) + ".png");
        ffmpeg("-framerate 10 -i clip/%d.png -c:v ffv1 -pix_fmt bgr0 clip.mkv");
    }

    /// Which of them each frame of the render is: '?' for none.
    static std::string played(const std::string& source, const std::vector<std::string>& sets) {
        const Flags flags{.sets = sets};
        const FrameIndex count = compose(chain(source), flags).frame_count;
        std::string numbers;
        for (const Pixels& pixels : render_clip(chain(source), {0, count}, flags)) {
            numbers += '?';
            for (int i = 0; i < 10; ++i) {
                if (pixels == frame(i)) numbers.back() = static_cast<char>('0' + i);
            }
        }
        return numbers;
    }
};

Pixels drawn(const std::string& source, Size size, FrameIndex frame = 0) {
    return render(chain(source), frame, {.sets = {"size=" + to_string(size)}});
}

}  // namespace

TEST_CASE("at an integer factor, pixels are repeated exactly") {
    const Pixels input = translucent_confetti({5, 3});
    CHECK_THAT(shown(input, "15x"), MatchesImage(input.enlarged(3), kExactly));
}

TEST_CASE("at any other factor, up or down, a pixel is the mean of the area that it covers") {
    const Pixels input = GENERATE(confetti({23, 13}), translucent_confetti({23, 13}));
    for (const Size size : {Size{37, 30}, Size{10, 7}, Size{3, 2}, Size{40, 5}}) {
        CAPTURE(size);
        CHECK_THAT(shown(input, to_string(size), R"("fit": "stretch")"),
                   MatchesImage(by_area(input, size), {.worst = 2.5 * kStep}));
    }
}

TEST_CASE("the filters nearest and linear do as they are named") {
    const Pixels input = translucent_confetti({4, 2});
    const auto nearest = [&](int x, int y) { return input.at((2 * x + 1) / 5, (2 * y + 1) / 5); };
    CHECK_THAT(shown(input, "10x", R"("filter": "nearest")"),
               MatchesImage(Pixels::of({10, 5}, nearest), kExactly));

    const auto linear = [&](int x, int y) { return input.sample((x + 0.5) / 3, (y + 0.5) / 3); };
    CHECK_THAT(shown(input, "12x", R"("filter": "linear")"),
               MatchesImage(Pixels::of({12, 6}, linear), {.worst = 2 * kStep}));
}

TEST_CASE("a source fits another aspect ratio with bars, by cropping, or at an integer factor") {
    const Pixels input = confetti({6, 4});
    CHECK_THAT(shown(input, "18x8"),
               MatchesImage(between_bars(input.enlarged(2), {18, 8}, {3, 0}), kExactly));
    CHECK_THAT(shown(input, "12x12", R"("fit": "cover")"),
               MatchesImage(input.cropped({1, 0}, {4, 4}).enlarged(3), kExactly));
    CHECK_THAT(shown(input, "16x12", R"("fit": "integer")"),
               MatchesImage(between_bars(input.enlarged(2), {16, 12}, {2, 2}), kExactly));
    CHECK_THAT(shown(input, "3x2", R"("fit": "integer")"), MatchesImage(by_area(input, {3, 2})));
}

TEST_CASE("effects cover the picture and not its bars, which change nothing in it") {
    const std::string effects = R"({"type": "scanlines", "spacing": 0.5, "strength": 1},
                                   {"type": "curvature"}, {"type": "vignette"})";
    const Pixels input = confetti({8, 6});
    const Pixels alone = render_effect(effects, input, 0, {.size = "24x18"});
    // An odd offset puts the picture's edge inside the 2x2 blocks that derivatives come from.
    CHECK_THAT(render_effect(effects, input, 0, {.size = "24x24"}),
               MatchesImage(between_bars(alone, {24, 24}, {0, 3}), {.worst = 3 * kStep}));
}

TEST_CASE("a grid takes the centre of each cell of an enlarged capture") {
    const Pixels capture = confetti({12, 9});
    const Pixels cells =
        Pixels::of({4, 3}, [&](int x, int y) { return capture.at(3 * x + 1, 3 * y + 1); });
    CHECK_THAT(shown(capture, "", R"("grid": "4x3")"), MatchesImage(cells.enlarged(3), kExactly));
    CHECK_THROWS_WITH(shown(capture, "", R"("grid": "13x3")"), has("finer than the picture"));
}

TEST_CASE_METHOD(Clip, "footage shows the frame that is on screen at each time") {
    for (const char* source : {R"({"type": "video", "path": "clip.mkv"})",
                               R"({"type": "sequence", "path": "clip", "fps": 10})"}) {
        CAPTURE(source);
        CHECK(played(source, {}) == "0123456789");
        CHECK(played(source, {"fps=4"}) == "0257");
        CHECK(played(source, {"fps=15"}) == "001223445667889");
        CHECK(played(source, {"source.trim=0.3:0.7"}) == "3456");
        CHECK(played(source, {"source.trim=0.8:", "source.speed=0.5"}) == "8899");
        CHECK(played(source, {"source.speed=2"}) == "02468");
        CHECK(played(source, {"source.trim=:0.3", "duration=0.5"}) == "01222");
        CHECK_THROWS_WITH(played(source, {"source.trim=1:2"}), has("only 1 s long"));
        CHECK_THROWS_WITH(played(source, {"source.trim=0.5:0.2"}), has("end after it starts"));
    }
}

TEST_CASE_METHOD(Clip, "footage that is shown smaller is averaged by area, in either direction") {
    for (const char* source : {R"({"type": "video", "path": "clip.mkv"})",
                               R"({"type": "sequence", "path": "clip", "fps": 10})"}) {
        CAPTURE(source);
        const Flags flags{.sets = {"size=3x2", "loop=bounce"}};
        const FrameIndex last = compose(chain(source), flags).frame_count - 1;
        CHECK_THAT(render(chain(source), 4, flags), MatchesImage(by_area(frame(4), {3, 2})));
        CHECK_THAT(render(chain(source), last, flags), MatchesImage(by_area(frame(1), {3, 2})));
    }
}

TEST_CASE_METHOD(Clip, "a sequence plays every image once, at any rate of the render") {
    for (const char* fps : {"fps=7", "fps=29.97", "fps=240", "fps=1000"}) {
        CHECK(played(R"({"type": "sequence", "path": "clip/%d.png"})", {fps}) == "0123456789");
    }
    confetti({5, 4}).save_png("clip/10.png");
    CHECK_THROWS_WITH(played(R"({"type": "sequence", "path": "clip"})", {}), has("10.png is 5x4"));
}

TEST_CASE_METHOD(Clip, "a sequence's broken image matters only in the range used") {
    const std::string source = R"({"type": "sequence", "path": "clip", "fps": 10})";
    std::filesystem::resize_file("clip/7.png", 40);
    CHECK_THROWS_WITH(plan_for(chain(source)), has("7.png\": it is cut"));
    CHECK(played(source, {"duration=0.7"}) == "0123456");
    CHECK(played(source, {"source.trim=0.8:"}) == "89");
}

TEST_CASE("a colour fills the picture, and may be animated and transparent") {
    CHECK_THAT(drawn(R"({"type": "color", "color": "#3366cc99"})", {3, 2}),
               MatchesImage(Pixels({3, 2}, {0.2, 0.4, 0.8, 0.6}), kExactly));
    CHECK_THAT(
        drawn(R"({"type": "color", "color": {"keys": [[0, "red"], [1, "blue"]]}})", {3, 2}, 6),
        MatchesImage(Pixels({3, 2}, {0.8, 0, 0.2})));
}

TEST_CASE("a linear gradient runs from corner to corner, through its stops") {
    const Size size{20, 10};
    const Pixels slanted = Pixels::of(size, [](int x, int y) { return grey((x + y + 1) / 30.0); });
    CHECK_THAT(drawn(R"({"type": "gradient", "colors": ["black", "white"], "angle": 45})", size),
               MatchesImage(slanted));

    // The transparent end is green, which must not tint the way there.
    const Pixels stopped = Pixels::of(size, [](int, int y) {
        const double down = (y + 0.5) / 10;
        if (down < 0.6) return mix({1, 0, 0}, {0, 0, 1}, std::max(down - 0.2, 0.0) / 0.4);
        return Rgba{0, 0, 1, (1 - down) / 0.4};
    });
    CHECK_THAT(drawn(R"({"type": "gradient", "colors": ["red", "blue", "#00ff0000"],
                         "stops": [0.2, 0.6, 1]})",
                     size),
               MatchesImage(stopped));
    CHECK_THROWS_WITH(drawn(R"({"type": "gradient", "stops": [0, 1]})", size),
                      has("2 stops for 3 colours"));
}

TEST_CASE("a radial gradient is round, and ends at the farthest corner") {
    const Pixels expected = Pixels::of({20, 10}, [](int x, int y) {
        return grey(std::hypot(x + 0.5 - 5, y + 0.5 - 8) / std::hypot(15, 8));
    });
    CHECK_THAT(drawn(R"({"type": "gradient", "colors": ["black", "white"], "shape": "radial",
                         "center": [0.25, 0.8]})",
                     expected.size()),
               MatchesImage(expected));
}

TEST_CASE("the test card has the standard bars, and a dot that goes clockwise from the top") {
    const std::vector<Pixels> frames =
        render_clip(R"({"source": {"type": "test_card"}, "size": [120, 100], "fps": 1})", {0, 2});
    const auto is = [](Rgba color) { return MatchesImage(Pixels({1, 1}, color)); };

    const std::vector<Rgba> bars{{1, 1, 1}, {1, 1, 0}, {0, 1, 1}, {0, 1, 0},
                                 {1, 0, 1}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    for (int i = 0; i < 8; ++i) {
        CHECK_THAT(frames[0].cropped({23 + 21 * i / 2, 40}, {1, 1}),
                   is(mix(kBlack, bars[i], 0.85)));
    }

    const Rgba orange{1, 0.62, 0.1};
    CHECK_THAT(frames[0].cropped({60, 3}, {1, 1}), is(orange));
    CHECK_THAT(frames[1].cropped({60, 3}, {1, 1}), !is(orange));
    CHECK_THAT(frames[1].cropped({106, 50}, {1, 1}), is(orange));
}

}  // namespace retrofx::test
