#pragma once

#include <vector>

#include "media/audio/graph.h"

namespace retrofx::media {

/// One sinusoidal variation of a transport's speed.
struct SpeedError {
    double hertz = 1;
    double phase = 0;    ///< In cycles, at time 0.
    Envelope depth = 0;  ///< The peak deviation, as a fraction of the speed.
};

/// Plays `input` at an unsteady speed, which bends its pitch. On average it stays on time.
Audio wobbled(const Audio& input, std::vector<SpeedError> errors);

}  // namespace retrofx::media
