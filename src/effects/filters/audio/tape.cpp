#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "effects/ops/audio_control.h"
#include "effects/ops/smooth_noise.h"
#include "media/audio/filters/av_filters.h"
#include "media/audio/filters/wobble.h"

namespace retrofx::effects {
namespace {

/// A tape speed's treble limit (-3 dB), and how much it worsens the hiss and the speed errors.
struct LinearTrack {
    double treble_hertz;
    double roughness;
};

LinearTrack linear_track_at(const std::string& speed) {
    if (speed == "ep") return {5000, 1.7};
    if (speed == "lp") return {7000, 1.3};
    return {10'000, 1};
}

constexpr double kTapeBassHertz = 100;
/// The RMS level of hiss across the whole band, of which the track's own band keeps -54 dB.
constexpr double kHissLevel = 0.0031;
/// The extra speed error, as a fraction, while a tracking fault is at its worst.
constexpr double kFaultFlutter = 0.012;
constexpr double kTapeMemorySeconds = 0.25;

/// The reels and the capstan cause wow, and the tape's scraping causes flutter.
std::vector<media::SpeedError> speed_errors(const Builder& builder, const Signal& fault,
                                            double roughness) {
    struct Source {
        const char* key;
        double hertz;
        double share;
    };
    constexpr std::array<Source, 5> kSources{{{"wow", 0.61, 0.6},
                                              {"wow", 1.77, 0.4},
                                              {"flutter", 6.3, 0.5},
                                              {"flutter", 11.9, 0.3},
                                              {"flutter", 30, 0.2}}};
    const Clock& clock = builder.clock();
    std::vector<media::SpeedError> errors;
    for (const Source& each : kSources) {
        const double of_fault = each.hertz > 1 && each.hertz < 10 ? kFaultFlutter : 0;
        const Signal depth = derive(
            [=](double percent, double severity, double strength) {
                return strength * each.share * (roughness * percent / 100 + of_fault * severity);
            },
            builder.signal(each.key), fault, builder.signal("strength"));
        errors.push_back({.hertz = hertz_in_loop(each.hertz, clock),
                          .phase = unit_hash(builder.seed(), errors.size()),
                          .depth = envelope_of(depth, clock)});
    }
    return errors;
}

Picture build_tape(const Builder& builder, const Picture& input) {
    const Clock& clock = builder.clock();
    const Signal strength = builder.signal("strength");
    if (!input.audio || strength.is_always(0)) return input;
    const LinearTrack track = linear_track_at(builder["speed"].text());
    const Signal fault =
        derive(std::multiplies<double>(), input.tracking_fault, builder.signal("dropouts"));

    const media::Audio unsteady =
        media::wobbled(continued_in_loop(input.audio, clock, kTapeMemorySeconds),
                       speed_errors(builder, fault, track.roughness));
    // The head keeps losing and finding the tape, and the automatic gain raises the hiss meanwhile.
    const Signal contact = derive(
        [](double severity, double chatter) {
            return std::clamp(1 - severity * (1.3 + 0.8 * chatter), 0.0, 1.0);
        },
        fault, SmoothNoise(clock, 7.0, builder.seed()).signal(0));
    const Signal hiss = derive(
        [track](double amount, double severity) {
            return kHissLevel * track.roughness * amount * (1 + 5 * severity);
        },
        builder.signal("hiss"), fault);
    const media::Audio on_tape =
        media::mixed({media::with_gain(unsteady, envelope_of(contact, clock)),
                      media::synthesised({steady_cue(media::Sound::Hiss, clock, builder.seed())},
                                         envelope_of(hiss, clock))});

    // The two low-pass sections make a fourth-order Butterworth filter.
    std::vector<std::string> band{fmt::format("highpass=f={}", kTapeBassHertz),
                                  fmt::format("lowpass=f={}:w=0.5412", track.treble_hertz),
                                  fmt::format("lowpass=f={}:w=1.3066", track.treble_hertz)};
    if (!builder["stereo"].flag()) band.emplace_back(media::kMonoFilter);
    Picture result = input;
    result.audio = media::cross_faded(unsteady, media::av_filtered(on_tape, band),
                                      envelope_of(strength, clock));
    return result;
}

}  // namespace

EffectSpec tape_effect() {
    return {
        .entry = {.name = "tape",
                  .summary = "Plays the audio from a VHS tape's linear track.",
                  .details =
                      "It changes only the chain's audio, and adds none where there is none. After "
                      "a `vhs` in the "
                      "same chain, the audio drops out during the picture's tracking faults.",
                  .example = R"({"type": "tape", "speed": "lp", "wow": 0.4})",
                  .params =
                      {
                          param::number("strength", {1, 0, 1},
                                        "Scales every fault. Unlike `mix`, it causes no flanging."),
                          param::choice("speed", {"sp", "lp", "ep"},
                                        "The tape speed. The track passes 100 Hz to 10, 7 or 5 "
                                        "kHz. Slower tape also has "
                                        "more hiss, wow and flutter."),
                          param::number("hiss", {1, 0, 30},
                                        "The level of hiss, as a factor; 1 is -54 dBFS on `sp`."),
                          param::number("wow", {0.2, 0, 4},
                                        "The peak of slow pitch changes, in percent."),
                          param::number("flutter", {0.12, 0, 4},
                                        "The peak of fast pitch changes, in percent."),
                          param::number("dropouts", {1, 0, 1},
                                        "How much a tracking fault affects the audio."),
                          param::flag("stereo", false,
                                      "Keeps the two channels apart. Most decks have one."),
                      }},
        .build = build_tape,
        .is_audio = true,
    };
}

}  // namespace retrofx::effects
