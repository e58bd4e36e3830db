#include "effects/ops/audio_control.h"
#include "media/audio/filters/crusher.h"

namespace retrofx::effects {
namespace {

Picture build_crush(const Builder& builder, const Picture& input) {
    const double hertz = hertz_in_loop(builder["rate"].number(), builder.clock());
    Picture result = input;
    result.audio =
        media::crushed(input.audio, hertz, envelope_of(builder.signal("bits"), builder.clock()));
    return result;
}

}  // namespace

EffectSpec crush_effect() {
    return {
        .entry =
            {.name = "crush",
             .summary = "Lowers the audio's sample rate and bit depth, like an early sound chip.",
             .details =
                 "It changes only the chain's audio. Nothing is filtered, so high notes alias.",
             .example = R"({"type": "crush", "rate": 8000, "bits": 4})",
             .params =
                 {
                     param::number("rate", {11'025, 100, media::kSampleRate},
                                   "The sample rate, in Hz.")
                         .constant(),
                     param::number("bits", {8, 1, 24}, "The bit depth, which may be fractional."),
                 }},
        .build = build_crush,
        .is_audio = true,
    };
}

}  // namespace retrofx::effects
