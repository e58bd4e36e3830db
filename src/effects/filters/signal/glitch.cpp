#include <cmath>

#include "effects/effect.h"
#include "effects/filters/signal/glitch_damage.h"
#include "effects/ops/audio_control.h"

namespace retrofx::effects {
namespace {

/// One pixel per row, holding the RGB shifts as fractions of the width. Shifts are rounded to grid
/// pixels, so that pixel art stays on its grid.
ImagePtr table_of(const GlitchDamage::Shifts& shifts, double width, bool wraps) {
    auto table = std::make_shared<Image>(
        Image::cleared({1, static_cast<int>(shifts.size())}, PixelFormat::RgbaFloat));
    for (int y = 0; y < table->size().height; ++y) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const double turns = std::round(shifts[y][channel]) / width;
            table->row<float>(y)[channel] =
                static_cast<float>(wraps ? turns - std::floor(turns) : turns);
        }
    }
    return table;
}

graph::Feed::Reader reader_of(const GlitchDamage& damage, const Clock& clock, int width,
                              bool wraps) {
    return [=, shown = std::vector<GlitchDamage::Burst>(),
            table = ImagePtr()](FrameIndex frame) mutable {
        auto bursts = damage.bursts_at(clock.running_seconds_at(frame));
        if (!table || bursts != shown) table = table_of(damage.shifts_after(bursts), width, wraps);
        shown = std::move(bursts);
        return table;
    };
}

media::Audio burst_audio(const Builder& builder, const GlitchDamage& damage) {
    const Signal volume = builder.signal("volume");
    if (volume.is_always(0)) return nullptr;
    const Clock& clock = builder.clock();
    const Signal gain = derive(
        [&](double level, double seconds) { return damage.bursts_at(seconds).empty() ? 0 : level; },
        volume, clock.running_seconds());
    return media::synthesised({steady_cue(media::Sound::Glitch, clock, builder.seed())},
                              envelope_of(gain, clock));
}

/// A seed for each step of a burst, or -1 between bursts.
Signal step_seed(const Builder& builder, const GlitchDamage& damage) {
    if (builder.signal("blocks").is_always(0) && builder.signal("hits").is_always(0)) return -1.0;
    return derive(
        [damage, seed = builder.seed()](double seconds) {
            const std::vector<GlitchDamage::Burst> bursts = damage.bursts_at(seconds);
            if (bursts.empty()) return -1.0;
            return static_cast<double>(hash(seed, bursts.back().number, bursts.back().steps_done) >>
                                       41U);
        },
        builder.clock().running_seconds());
}

Picture build_glitch(const Builder& builder, const Picture& input) {
    const Clock& clock = builder.clock();
    const GlitchDamage damage(builder.settings(), clock.moment_at(clock.frames.begin),
                              clock.fps.value(), builder.seed(), input.grid.height,
                              clock.loop_seconds);
    const ImageId shifts = builder.graph().add({
        .label = "glitch rows",
        .size = {1, input.grid.height},
        .alpha_mode = AlphaMode::Data,
        .format = PixelFormat::RgbaFloat,
        .work = graph::Feed{[=, wraps = builder["wrap"].flag()] {
                                return reader_of(damage, clock, input.grid.width, wraps);
                            },
                            true},
    });
    Picture result = builder.apply(builder.at_most_output(input), Access::Texture,
                                   {.shader = "effects/signal/glitch.glsl",
                                    .inputs = {{"shifts", shifts, Access::Texture}},
                                    .uniforms = {{"seed", Type::Int, step_seed(builder, damage)}},
                                    .texelwise = true,
                                    .stays_in_range = true});
    result.audio = media::mixed({input.audio, burst_audio(builder, damage)});
    return result;
}

}  // namespace

EffectSpec glitch_effect() {
    return {
        {.name = "glitch",
         .summary = "Tears the picture in bursts, like a failing television signal.",
         .details =
             "A horizontal band moves up and down at random, and shifts red, green and blue "
             "sideways at each step. The shifts accumulate until the burst ends, and then reset.",
         .example = R"({"type": "glitch", "at": [0, 2.5], "band": 12, "max_offset": 20})",
         .params =
             {
                 Schedule::at_spec("When bursts start, in seconds."),
                 param::number("every", {.min = 0.05, .max = 1e6},
                               "The interval between bursts, in seconds. The default is 2 if `at` "
                               "is not set.")
                     .constant(),
                 param::number("jitter", {0.8, 0, 1},
                               "Random variation in the timing of `every`, as a fraction of the "
                               "gap between bursts.")
                     .constant(),
                 param::integer("steps", {30, 1, 1000}, "The number of steps in one burst.")
                     .constant(),
                 param::number("step", {0.04, 0.001, 10}, "The duration of one step, in seconds.")
                     .constant(),
                 param::number("band", {20, 0, 16384}, "The band's height, in grid pixels.")
                     .in_pixels(),
                 param::number(
                     "min_offset", {10, 0, 16384},
                     "The shift amplitude at the start and end of a period, in grid pixels.")
                     .in_pixels(),
                 param::number("max_offset", {40, 0, 16384},
                               "The shift amplitude in the middle of a period, in grid pixels.")
                     .in_pixels(),
                 param::integer("period", {30, 1, 1000},
                                "The number of steps over which the amplitude rises and falls.")
                     .constant(),
                 param::number("min_rate", {0.05, 0, 1},
                               "The minimum speed at which a channel's shift oscillates, in cycles "
                               "per step."),
                 param::number("rate_spread", {0.8, 0, 1},
                               "The maximum random amount added to `min_rate`. 0 keeps the "
                               "channels together."),
                 param::number("wave", {0, 0, 16384},
                               "The amplitude of a ripple down the band, in grid pixels.")
                     .in_pixels(),
                 param::number("wavelength", {20, 1, 16384},
                               "The ripple's wavelength, in grid pixels.")
                     .in_pixels(),
                 param::number("blocks", {0, 0, 1},
                               "The share of the picture that each step displaces in blocks, which "
                               "are `band` high and move by up to `max_offset`."),
                 param::number(
                     "hits", {0, 0, 1},
                     "The chance that a step jolts the whole picture, and splits its colours."),
                 param::flag("wrap", true,
                             "What leaves one side comes back at the other. `false` stretches the "
                             "edge's pixels."),
                 sound_volume_param("a digital screech during each burst"),
             }},
        build_glitch,
    };
}

}  // namespace retrofx::effects
