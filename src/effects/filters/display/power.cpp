#include <algorithm>
#include <cmath>

#include "effects/ops/audio_control.h"
#include "effects/ops/blur.h"

namespace retrofx::effects {
namespace {

/// With the default timing, the screen is dark for this long at the end of the clip.
constexpr double kDarkSeconds = 0.1;

/// A time that is never reached.
constexpr double kNever = 1e9;

/// The raster's size as a fraction of the screen, and the beam current.
struct Sweep {
    Vec2 extent{1, 1};
    double current = 1;
};

/// From 0 at `from` to 1 at `to`.
double ramp(double x, double from, double to) {
    return std::clamp((x - from) / (to - from), 0.0, 1.0);
}

/// The vertical deflection dies first, then the horizontal, and the cathode cools last.
Sweep switching_off(double progress) {
    return {{std::pow(1 - ramp(progress, 0.22, 0.5), 2.5), std::pow(1 - ramp(progress, 0, 0.3), 3)},
            std::pow(1 - ramp(progress, 0.5, 1), 3)};
}

/// A line spreads from the centre, and then opens.
Sweep switching_on(double progress) {
    const auto eased = [](double x) { return x * x * (3 - 2 * x); };
    return {{eased(ramp(progress, 0.05, 0.3)), eased(ramp(progress, 0.35, 1))},
            std::pow(ramp(progress, 0, 0.15), 2)};
}

struct Schedule {
    double on = -kNever;
    double off = kNever;
    double on_seconds = 0;
    double off_seconds = 0;

    Sweep at(double seconds) const {
        const Sweep rising = switching_on(ramp(seconds - on, 0, on_seconds));
        const Sweep falling = switching_off(ramp(seconds - off, 0, off_seconds));
        if (off < on) return seconds < on ? falling : rising;
        return {rising.extent * falling.extent, rising.current * falling.current};
    }
};

Schedule schedule_of(const Builder& builder) {
    Schedule schedule{.on_seconds = builder["on_duration"].number(),
                      .off_seconds = builder["off_duration"].number()};
    if (builder["on"].has_value()) schedule.on = builder.time(builder["on"]);
    if (builder["off"].has_value()) schedule.off = builder.time(builder["off"]);
    if (builder["on"].has_value() || builder["off"].has_value()) return schedule;

    const double duration = builder.clock().duration;
    schedule.on = 0;
    schedule.off = std::max(duration - schedule.off_seconds - kDarkSeconds, duration / 2);
    return schedule;
}

media::Audio switch_audio(const Builder& builder, const Schedule& schedule) {
    const Clock& clock = builder.clock();
    std::vector<media::Cue> cues;
    for (const auto& [sound, time] :
         {std::pair{media::Sound::PowerOn, schedule.on}, {media::Sound::PowerOff, schedule.off}}) {
        if (std::abs(time) < kNever)
            cues.push_back({sound, clock.start + time, media::kPowerSeconds, builder.seed()});
    }
    return media::synthesised(cues, envelope_of(builder.signal("volume"), clock));
}

Picture build_power(const Builder& builder, const Picture& input) {
    const Schedule schedule = schedule_of(builder);
    const Signal seconds = builder.clock().seconds();
    const Signal extent = derive([=](double now) { return schedule.at(now).extent; }, seconds);
    const Signal current = derive([=](double now) { return schedule.at(now).current; }, seconds);

    const Picture picture = builder.at_most_output(input);
    const ImageId mean =
        blurred(builder, picture, {.sigma = input.grid.height / 6.0, .in_light = true});
    const ImageId switching = builder.add(
        builder.size_of(picture), builder.alpha_mode_of(picture),
        {.shader = "effects/display/power.glsl",
         .inputs = {{"input", picture.image, Access::Warp}, {"mean", mean, Access::Texture}},
         .uniforms = {
             {"extent", Type::Vec2, extent},
             {"current", Type::Float, current},
             graph::flag("is_opaque", builder.alpha_mode_of(picture) == AlphaMode::Opaque)}});

    // The effect is bypassed while the screen is fully on.
    const double lit_from = schedule.on + schedule.on_seconds;
    const double lit_until = schedule.off < schedule.on ? kNever : schedule.off;
    const FrameRange lit = builder.clock().between(std::max(lit_from, 0.0), lit_until).frames;
    Picture result = picture.with(builder.graph().add_switch(lit, picture.image, switching));
    result.audio = media::mixed({input.audio, switch_audio(builder, schedule)});
    return result;
}

}  // namespace

EffectSpec power_effect() {
    return {
        {.name = "power",
         .summary = "Switches a CRT on and off: the picture shrinks to a line, then a fading dot.",
         .details = "Without `on` or `off`, the screen turns on at the start and off at the end. "
                    "If `off` is earlier than `on`, it is dark between them. Put this effect "
                    "before `crt`, so that the glass stays in place while the picture collapses.",
         .example = R"({"type": "power", "on": 0.2, "off": "duration - 1"})",
         .params =
             {
                 param::seconds("on", {}, "The time of switching on, in seconds."),
                 param::seconds("off", {}, "The time of switching off, in seconds."),
                 param::number("on_duration", {0.5, 0.01, 60},
                               "The time that the picture takes to open fully, in seconds.")
                     .constant(),
                 param::number("off_duration", {0.8, 0.01, 60},
                               "The time that the picture takes to collapse and fade, in seconds.")
                     .constant(),
                 sound_volume_param("the switch's click, with the tube's hum and crackle"),
             }},
        build_power,
    };
}

}  // namespace retrofx::effects
