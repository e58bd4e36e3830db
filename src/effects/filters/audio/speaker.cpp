#include <cmath>

#include <fmt/core.h>

#include "effects/ops/audio_control.h"
#include "media/audio/filters/av_filters.h"

namespace retrofx::effects {
namespace {

constexpr double kSpeakerMemorySeconds = 0.1;

/// The response of a small driver in a plastic case: no bass, a resonance or two, and dull treble.
std::vector<std::string> speaker_response(const std::string& model) {
    if (model == "handheld") {
        // The first two make a third-order Butterworth filter.
        return {"highpass=f=800:p=1", "highpass=f=800:w=1", "equalizer=f=3500:t=q:w=1.5:g=4",
                "lowpass=f=9000"};
    }
    return {"highpass=f=160:w=0.9", "equalizer=f=420:t=q:w=2:g=2.5",
            "equalizer=f=2600:t=q:w=1.2:g=3", "lowpass=f=7500"};
}

Picture build_speaker(const Builder& builder, const Picture& input) {
    std::vector<std::string> filters{media::kMonoFilter};
    if (const double distortion = builder["distortion"].number(); distortion > 0) {
        // A quiet signal keeps its level, and a loud one is rounded off towards the threshold.
        filters.push_back(
            fmt::format("asoftclip=type=tanh:threshold={:.4f}", std::pow(0.1, distortion)));
    }
    std::ranges::copy(speaker_response(builder["model"].text()), std::back_inserter(filters));
    Picture result = input;
    result.audio = media::av_filtered(
        continued_in_loop(input.audio, builder.clock(), kSpeakerMemorySeconds), filters);
    return result;
}

}  // namespace

EffectSpec speaker_effect() {
    return {
        .entry = {.name = "speaker",
                  .summary = "Plays the audio through one small loudspeaker.",
                  .details = "It changes only the chain's audio.",
                  .example = R"({"type": "speaker", "model": "handheld"})",
                  .params =
                      {
                          param::choice("model", {"tv", "handheld"},
                                        "A television passes about 160 Hz to 7.5 kHz, and a "
                                        "handheld console 800 Hz to 9 kHz."),
                          param::number("distortion", {0.1, 0, 1},
                                        "How early the amplifier clips: at full scale just above "
                                        "0, and 20 dB below it at 1. "
                                        "0 never clips.")
                              .constant(),
                      }},
        .build = build_speaker,
        .is_audio = true,
    };
}

}  // namespace retrofx::effects
