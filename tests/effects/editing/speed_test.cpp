#include <algorithm>
#include <cmath>

#include "support/render/audio.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// Two seconds at 30 frames a second. The red is 4 times the frame's number, and a click sounds at
/// 1 s.
struct Counter : Scratch {
    Counter() {
        ffmpeg(
            "-f lavfi -i 'color=s=8x8:r=30:d=2,format=gbrp,geq=r=4*N:g=0:b=0' "
            "-f lavfi -i \"aevalsrc='0.8*eq(n,48000)':s=48000:d=2\" -c:v ffv1 -c:a pcm_f32le "
            "in.mkv");
    }
};

double frame_in(const Pixels& drawn) {
    return drawn.at(0, 0).r * 255 / 4;
}

}  // namespace

TEST_CASE_METHOD(Counter,
                 "under a speed ramp, the picture and the audio follow the speed's integral") {
    // The footage has reached 0.5 t + 0.25 t^2 seconds at time t.
    const std::string preset = chain(R"({"path": "in.mkv", "speed": "0.5 + 0.5 * t"})");
    const std::vector<Pixels> frames = render_all(preset, {});
    REQUIRE(frames.size() == 60);
    for (int i = 0; i < 60; ++i) {
        const double t = i / 30.0;
        CHECK(frame_in(frames[i]) + 0.5 == Approx(30 * (0.5 * t + 0.25 * t * t)).margin(0.55));
    }
    const std::vector<float> audio = render_audio(preset);
    const auto loudest = static_cast<double>(std::ranges::max_element(audio) - audio.begin());
    CHECK(loudest / 48000 == Approx(std::sqrt(5) - 1).margin(0.005));
}

TEST_CASE_METHOD(
    Counter, "blending interpolates slow motion, and averages the frames that a lower rate skips") {
    const std::string slow =
        chain(R"({"path": "in.mkv", "speed": 0.25, "interpolation": "blend"})");
    const std::vector<Pixels> frames = render_clip(slow, {0, 12});
    for (int i = 0; i < 12; ++i) CHECK(frame_in(frames[i]) == Approx(i / 4.0));
    CHECK(render(slow, 7) == frames[7]);

    const std::string blended = chain(R"({"path": "in.mkv", "interpolation": "blend"})");
    CHECK(frame_in(render(blended, 2, {.sets = {"fps=5"}})) == Approx((12 + 17) / 2.0));
}

TEST_CASE_METHOD(Counter, "every source of the type input shows its own part of the input") {
    const std::string preset = chain(R"({"type": "timeline", "clips": [
        {"source": {"type": "input", "trim": "50%:"}, "duration": 0.5}, {"source": {"type": "input", "trim": [0.2, 1]}}]})");
    CHECK(frame_in(render(preset, 1, {.input = "in.mkv"})) == Approx(31));
    CHECK(frame_in(render(preset, 16, {.input = "in.mkv"})) == Approx(7));
    CHECK(frame_in(render(preset, 1, {.sets = {"input=in.mkv"}})) == Approx(31));

    confetti({8, 8}).save_png("still.png");
    const std::string layer = chain(
        R"({"type": "color"})", R"({"type": "layer", "source": {"type": "input", "speed": 2}})");
    CHECK_THAT(render(layer, 0, {.input = "still.png", .sets = {"size=8x8"}}),
               MatchesImage(confetti({8, 8})));
}

}  // namespace retrofx::test
