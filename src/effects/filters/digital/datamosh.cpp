#include <algorithm>
#include <cmath>

#include "effects/effect.h"
#include "scene/frame_rate.h"

namespace retrofx::effects {
namespace {

/// How many times a second each block has a chance to heal.
constexpr double kHealingRate = 10;

/// 1 in the frames that are shown whole. They bound the history, so a part needs little pre-roll.
Signal key_frames(const Clock& clock, double frames_apart) {
    const FrameIndex in_loop = clock.loop_seconds ? frames_in(*clock.loop_seconds, clock.fps) : 0;
    return Signal::animated([=](FrameIndex frame) {
        const FrameIndex now = clock.story_frame(in_loop > 0 ? frame % in_loop : frame);
        const FrameIndex before = clock.story_frame(frame - 1);
        const auto group_of = [&](FrameIndex each) {
            return std::floor(static_cast<double>(each - clock.frames.begin) / frames_apart + 1e-9);
        };
        const bool was_hidden = !clock.frames.contains(before) || now <= clock.frames.begin;
        return was_hidden || now == before || group_of(now) != group_of(before) ? 1.0 : 0.0;
    });
}

Picture build_datamosh(const Builder& builder, const Picture& input) {
    const Clock& clock = builder.clock();
    double seconds = builder["length"].number();
    if (const auto& period = clock.loop_seconds) seconds = *period / std::ceil(*period / seconds);
    const double frames_apart = std::max(seconds * clock.fps.value(), 1.0);

    graph::Graph& graph = builder.graph();
    const Picture cells = builder.at_grid(input);
    const Size size = cells.grid;
    const int block =
        builder["block"].has_value() ? builder["block"].integer() : 8 * retro_pixel(size);
    const auto add = [&](Size own_size, PixelFormat format, graph::Stage stage) {
        stage.uniforms.push_back({"block", Type::Int, 1.0 * block});
        stage.texelwise = true;
        return builder.add(own_size, AlphaMode::Data, std::move(stage), format);
    };
    const auto add_history = [&](double window) {
        return graph.add({"datamosh", size, AlphaMode::Data, PixelFormat::Rgba8,
                          graph::History{.window = static_cast<FrameIndex>(std::ceil(window))}});
    };

    const ImageId last = add_history(1);
    const ImageId stale = add_history(frames_apart);
    const ImageId fresh = add(size, PixelFormat::Rgba8,
                              {.shader = "core/copy.glsl", .inputs = {{"input", cells.image}}});
    const ImageId motion =
        add({(size.width + block - 1) / block, (size.height + block - 1) / block},
            PixelFormat::RgbaFloat,
            {.shader = "effects/digital/datamosh_motion.glsl",
             .inputs = {{"fresh", fresh, Access::Texture}, {"last", last, Access::Texture}}});
    const ImageId moshed =
        add(size, PixelFormat::Rgba8,
            {.shader = "effects/digital/datamosh.glsl",
             .inputs = {{"fresh", fresh},
                        {"last", last, Access::Texture},
                        {"stale", stale, Access::Texture},
                        {"motion", motion, Access::Texture}},
             .uniforms = {{"is_key", Type::Bool, key_frames(clock, frames_apart)},
                          {"healing_rate", Type::Float, kHealingRate},
                          {"seed", Type::Int, builder.shader_seed(kHealingRate)}}});
    graph.keep_for_next_frame(last, fresh);
    graph.keep_for_next_frame(stale, moshed);
    return cells.with(builder.add(
        size, builder.alpha_mode_of(cells),
        {.shader = "core/copy.glsl", .inputs = {{"input", moshed}}, .texelwise = true}));
}

}  // namespace

EffectSpec datamosh_effect() {
    return {
        {.name = "datamosh",
         .summary = "Moves a stale picture by the footage's own motion, like a video that has lost "
                    "its key frames.",
         .details = "Start it with `from` just before a cut, and the old scene smears over the new "
                    "one. A static picture is unchanged.",
         .example = R"({"type": "datamosh", "length": 0.9, "residual": 0.2})",
         .params =
             {
                 param::number(
                     "length", {2, 0.01, 60},
                     "The seconds from one key frame, which restores the picture, to the next.")
                     .constant(),
                 param::integer("block", {.min = 2, .max = 256},
                                "The size of a block that moves as one, in grid pixels. The "
                                "default is 8, or 32 for 1080p.")
                     .in_pixels()
                     .constant(),
                 param::number("residual", {0.5, 0, 1},
                               "The share that is kept of the changes that motion does not "
                               "explain. None is kept at a cut."),
                 param::number("heal", {0.3, 0, kHealingRate},
                               "How many times each block is restored in one second, on average."),
             }},
        build_datamosh,
    };
}

}  // namespace retrofx::effects
