// The buttons, fields and generations of `vhs`.

#include <algorithm>
#include <cmath>

#include "support/render/audio.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr const char* kFlawlessTape =
    R"({"type": "vhs", "noise": 0, "chroma_noise": 0, "wobble": 0, "fade": 0, "head_switching": 0, "dropouts": 0, "tracking": 0, )";

/// A grey that rises by 0.02 in each frame, so that a pixel tells the tape's position.
std::string rising_grey(const std::string& keys) {
    return R"({"size": [160, 120], "fps": 10, "duration": 4, "source": {"type": "color", "color":
               ["0.1 + t / 5", "0.1 + t / 5", "0.1 + t / 5"]}, "effects": [)" +
           (kFlawlessTape + keys) + "}]}";
}

/// Noise bars and the label cover less than half of a column.
long position_in(const Pixels& frame) {
    std::vector<double> column;
    column.reserve(frame.size().height);
    for (int y = 0; y < frame.size().height; ++y) column.push_back(frame.at(40, y).g);
    std::ranges::sort(column);
    return std::lround((column[column.size() / 2] - 0.1) / 0.02);
}

}  // namespace

TEST_CASE(
    "a tape stops in pause, runs at five times the speed in a search, and plays on from there") {
    const std::string preset =
        rising_grey(R"("controls": [{"press": "pause", "at": 1, "length": 0.5},
        {"press": "fast-forward", "at": 2, "length": 0.4}, {"press": "rewind", "at": 2.6, "length": 0.3}])");
    const std::vector<Pixels> frames = render_all(preset, {});
    for (const auto& [frame, position] : std::vector<std::pair<int, int>>{
             {5, 5}, {10, 10}, {14, 10}, {17, 12}, {22, 25}, {25, 36}, {28, 27}, {35, 28}}) {
        CAPTURE(frame);
        CHECK(position_in(frames[frame]) == position);
    }
    CHECK(render(preset, 28) == frames[28]);
    CHECK_THROWS_WITH(compose(rising_grey(R"("controls": [{"at": 1}, {"at": 1.5}])")),
                      has("before the previous one is released"));
}

TEST_CASE_METHOD(Scratch, "a paused tape is silent, and its audio goes on from where it stopped") {
    ffmpeg(
        "-f lavfi -i color=s=32x24:r=10:d=3 -f lavfi -i aevalsrc=t/4:d=3:s=48000 -c:a pcm_s16le "
        "-c:v ffv1 a.mkv");
    const std::vector<float> audio = render_audio(
        chain(R"("a.mkv")",
              R"({"type": "vhs", "controls": [{"press": "pause", "at": 1, "length": 1}]})"));
    CHECK(heard_at(audio, 1.5) == 0);
    CHECK(heard_at(audio, 2.6) == Approx(2 * heard_at(audio, 0.8)).epsilon(0.01));
}

TEST_CASE("with fields, every other line is one frame older") {
    const Pixels frame = render(rising_grey(R"("fields": true)"), 20, {.sets = {"size=640x480"}});
    const double upper = frame.at(80, 60).g;
    const double lower = frame.at(80, 61).g;
    CHECK(std::max(upper, lower) == Approx(0.5).margin(1.5 * kStep));
    CHECK(std::min(upper, lower) == Approx(0.48).margin(1.5 * kStep));
}

TEST_CASE("each generation of a tape loses more fine detail") {
    const Pixels stripes =
        Pixels::of({640, 16}, [](int x, int) { return grey(0.5 + 0.2 * std::sin(1.4 * x)); });
    const auto contrast = [&](const std::string& generations) {
        const Pixels middle =
            render_effect(kFlawlessTape + (R"("ringing": 0, "generations": )" + generations) + '}',
                          stripes)
                .cropped({200, 8}, {200, 1});
        const auto [low, high] = std::ranges::minmax(middle.all(), {}, &Rgba::g);
        return high.g - low.g;
    };
    CHECK(contrast("2") < 0.95 * contrast("1"));
    CHECK(contrast("5") < 0.95 * contrast("2"));
}

}  // namespace retrofx::test
