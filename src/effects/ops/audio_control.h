#pragma once

#include "effects/effect.h"
#include "media/audio/filters/synth.h"

namespace retrofx::effects {

/// Samples a signal at each frame of the clock. Audio is rendered on other threads, where a Signal
/// cannot be evaluated.
media::Envelope envelope_of(const Signal& signal, const Clock& clock);

/// The key "volume" of something that is silent unless asked. `sound` says what it plays.
param::Spec sound_volume_param(const std::string& sound);

/// A sound that plays for as long as the clock's chain shows.
media::Cue steady_cue(media::Sound sound, const Clock& clock, Seed seed);

/// In a loop, the nearest frequency that makes a whole number of cycles, and at least one.
double hertz_in_loop(double hertz, const Clock& clock);

/// In a loop that neither fades nor bounces, continues the audio past both ends, so that a filter
/// that remembers `margin` seconds leaves no seam.
media::Audio continued_in_loop(const media::Audio& audio, const Clock& clock, double margin);

}  // namespace retrofx::effects
