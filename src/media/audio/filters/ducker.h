#pragma once

#include "media/audio/audio.h"

namespace retrofx::media {

/// The time over which the key affects the gain, in seconds.
constexpr double kDuckMemorySeconds = 3;

struct Ducking {
    double depth_db = 0;
    double threshold_db = 0;  ///< The key's RMS level at which half of the depth applies.
};

/// Turns `input` down while `key` is heard, starting just before each of its sounds.
Audio ducked(const Audio& input, const Audio& key, Ducking ducking);

}  // namespace retrofx::media
