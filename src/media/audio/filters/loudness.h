#pragma once

#include <optional>

#include "media/audio/audio.h"

namespace retrofx::media {

struct LoudnessTarget {
    double lufs = 0;          ///< Integrated loudness, as in ITU-R BS.1770.
    double true_peak_db = 0;  ///< The highest level allowed, between samples too.
};

struct Normalised {
    Audio audio;
    /// The loudness reached. Unset if the audio is nearly silent, or too short to measure.
    std::optional<double> lufs;
};

/// Applies one gain and a true-peak limiter. It reads the first `seconds` of the audio to measure
/// it, several times if the limiter acts.
Normalised normalised(const Audio& audio, double seconds, LoudnessTarget target);

}  // namespace retrofx::media
