#include <cmath>

#include <fmt/core.h>

#include "effects/ops/temporal_low_pass.h"
#include "render/frame_scheduler.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

/// White until a second has passed, and then black.
const char* const kFlash = R"({"type": "color", "color": ["t < 1", "t < 1", "t < 1"]})";
const char* const kRestless =
    R"json({"type": "color", "color": ["noise(9 * t)", "noise(7 * t + 50)", 0, "0.7 + t / 9"]})json";

Flags tiny(std::vector<std::string> sets) {
    sets.emplace_back("size=3x2");
    return {.sets = std::move(sets)};
}

/// The reference result: a preset's frames through a low-pass filter with response time `seconds`.
std::vector<Pixels> render_lagging(const std::string& source, double seconds, const Flags& flags,
                                   FrameRange frames) {
    preset::Composition clip = compose(chain(source), flags);
    scene::Clock clock{
        .fps = clip.fps, .frames = {0, clip.frame_count}, .duration = clip.seconds()};
    if (clip.loops) clock.loop_seconds = clip.seconds();
    const param::Table no_params;
    const param::Setting no_settings;
    const scene::Builder builder({clip.scene, clock}, no_params, no_settings, 0);
    const scene::Picture slow =
        effects::temporal_low_pass(builder, {clip.picture, clip.size, clip.size}, seconds);
    return render_graph(clip.scene.graph, slow.image, frames, false, clip.pre_roll());
}

}  // namespace

TEST_CASE("afterglow falls to a tenth of the light in its persistence, at any frame rate") {
    const std::string preset =
        chain(kFlash, R"({"type": "afterglow", "persistence": 0.5, "strength": 1})");
    for (const int fps : {10, 60}) {
        // The last white frame is one before a second.
        const Pixels got = render(preset, fps - 1 + fps / 2, tiny({fmt::format("fps={}", fps)}));
        CHECK_THAT(got, MatchesImage(Pixels({3, 2}, grey(std::sqrt(0.1))), {.worst = 1.5 * kStep}));
    }
}

TEST_CASE("afterglow leaves a still picture alone, and stops drawing it") {
    const Pixels input = translucent_confetti({7, 3});
    CHECK_THAT(render_effect(R"({"type": "afterglow"})", input, 20), MatchesImage(input));

    const preset::Composition clip =
        compose(chain(R"({"type": "gradient"})", R"({"type": "afterglow"})"));
    render::FrameScheduler scheduler(clip.scene.graph, {clip.picture}, graph::Fusing::On);
    for (FrameIndex frame = 0; frame < 60; ++frame) scheduler.schedule(frame);
    CHECK(scheduler.schedule(60).commands.empty());
}

TEST_CASE("with history, a single frame exactly matches the full render") {
    const std::string loops = GENERATE("loop=false", "loop=true");
    const Flags flags = tiny({"fps=10", loops});
    const std::string preset = chain(kRestless, R"({"type": "afterglow", "persistence": 0.3},
        {"type": "vignette", "from": 2.2}, {"type": "afterglow", "from": 0.5, "until": 3})");
    const std::vector<Pixels> whole = render_clip(preset, {0, 40}, flags);
    const std::vector<Pixels> slow = render_lagging(kRestless, 0.2, flags, {0, 40});
    for (const FrameIndex frame : {0, 1, 5, 13, 23, 30, 39}) {
        CAPTURE(loops, frame);
        CHECK(render(preset, frame, flags) == whole[frame]);
        CHECK(render_lagging(kRestless, 0.2, flags, {frame, frame + 1}).at(0) == slow[frame]);
    }
}

TEST_CASE("a loop starts with the trail that its end leaves") {
    const std::string preset = chain(R"({"type": "color", "color": ["t > 3", 0, 0]})",
                                     R"({"type": "afterglow", "persistence": 1, "strength": 1})");
    CHECK(render(preset, 0, tiny({"fps=1"})).at(0, 0).r == 0);
    CHECK(render(preset, 1, tiny({"fps=2", "loop=true"})).at(0, 0).r ==
          Approx(std::sqrt(0.1)).margin(2 * kStep));
}

TEST_CASE("a temporal low-pass follows a moving average, in a loop of any length too") {
    const auto [sets, count] = GENERATE(
        std::pair<std::vector<std::string>, int>{{"fps=10"}, 40},
        std::pair<std::vector<std::string>, int>{{"fps=10", "loop=true"}, 40},
        std::pair<std::vector<std::string>, int>{{"fps=10", "loop=true", "duration=1.3"}, 13});
    const std::vector<Pixels> frames = render_lagging(kFlash, 0.3, tiny(sets), {0, count});

    const double kept = std::pow(0.1, 1 / 3.0);
    double level = 1;
    for (int frame = sets.size() > 1 ? -3 * count : 0; frame < count; ++frame) {
        level = kept * level + (1 - kept) * ((frame + 3 * count) % count < 10 ? 1 : 0);
        CAPTURE(sets, frame);
        if (frame >= 0) CHECK_THAT(frames[frame], MatchesImage(Pixels({3, 2}, grey(level))));
    }
}

}  // namespace retrofx::test
