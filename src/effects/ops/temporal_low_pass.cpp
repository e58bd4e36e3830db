#include "effects/ops/temporal_low_pass.h"

#include <cmath>

namespace retrofx::effects {
namespace {

/// After this multiple of the 90% response time, 0.1% of a change remains.
constexpr double kTimesToSettle = 3;

/// An exponential moving average depends on all earlier frames, so its pre-roll would be unbounded.
/// Two averages restart in turn instead, and each is shown only after it has settled.
struct Relay {
    Clock clock;
    double frames_a_turn = 1;
    bool loops = false;

    /// The number of frames for which the picture has been shown.
    FrameIndex age_at(FrameIndex frame) const {
        const auto [begin, end] = clock.frames;
        if (!clock.turn || end > *clock.turn)
            return begin == 0 ? frame + clock.lead : frame - begin;

        // A bounce loop shows the picture again in reverse. If the picture starts at frame 0, that
        // showing continues into the first.
        const FrameIndex comeback = 2 * *clock.turn + 1 - end;
        if (frame >= comeback) return frame - comeback;
        return begin == 0 ? frame + end - 1 : frame - begin;
    }
    std::int64_t turn_of(FrameIndex age) const {
        return static_cast<std::int64_t>(
            std::floor(static_cast<double>(age) / frames_a_turn + 1e-9));
    }
    bool restarts(int runner, FrameIndex frame) const {
        const FrameIndex age = age_at(frame);
        if (age == 0 && !loops) return true;
        return turn_of(age) != turn_of(age - 1) && turn_of(age) % 2 == runner;
    }
    bool shows_first(FrameIndex frame) const { return turn_of(age_at(frame)) % 2 == 1; }
};

}  // namespace

Picture temporal_low_pass(const Builder& builder, const Picture& picture, const Signal& seconds) {
    const Clock& clock = builder.clock();
    const double fps = clock.fps.value();
    const double settling = std::ceil(kTimesToSettle * clock.largest(seconds) * fps);
    if (settling == 0) return picture;

    // A loop needs an integer number of pairs of turns. A loop too short for one pair is pre-rolled
    // for several repeats instead.
    const auto count = static_cast<double>(clock.frames.count());
    const bool loops =
        clock.lead == 0 && clock.loop_seconds && count == std::round(*clock.loop_seconds * fps);
    const double pairs = std::floor(count / (2 * settling));
    const bool takes_turns = !loops || pairs >= 1;
    const Relay relay{clock, loops && takes_turns ? count / (2 * pairs) : settling, loops};
    graph::History history;
    if (takes_turns) history.window = 2 * static_cast<FrameIndex>(std::ceil(relay.frames_a_turn));
    builder.scene().settling =
        std::max(builder.scene().settling, static_cast<FrameIndex>(settling));

    const Size size = builder.size_of(picture);
    const auto run = [&](int runner) {
        const ImageId before =
            builder.graph().add({"lag", size, AlphaMode::Data, PixelFormat::Rgba16, history});
        const Signal kept = Signal::animated([=](FrameIndex frame) {
            if (takes_turns && relay.restarts(runner, frame)) return 0.0;
            return std::pow(0.1, 1 / std::max(seconds.number_at(frame) * fps, 1e-6));
        });
        const ImageId mean = builder.add(size, AlphaMode::Data,
                                         {.shader = "core/lag.glsl",
                                          .inputs = {{"fresh", picture.image}, {"before", before}},
                                          .uniforms = {{"kept", Type::Float, kept}},
                                          .texelwise = true},
                                         PixelFormat::Rgba16);
        builder.graph().keep_for_next_frame(before, mean);
        return mean;
    };

    const Signal shows_first = Signal::animated(
        [relay](FrameIndex frame) { return static_cast<double>(relay.shows_first(frame)); });
    return picture.with(builder.add(size, builder.alpha_mode_of(picture),
                                    {.shader = "core/lag_choice.glsl",
                                     .inputs = {{"first", run(0)}, {"second", run(1)}},
                                     .uniforms = {{"shows_first", Type::Bool, shows_first}},
                                     .texelwise = true}));
}

}  // namespace retrofx::effects
