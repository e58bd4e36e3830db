#pragma once

#include "media/time_map.h"

namespace retrofx::preset {

/// The mapping from output time to source time, used to suggest a --trim value.
struct SourceTiming {
    double start = 0;  ///< The source time of the first frame.
    media::TimeMap speed;
    bool bounces = false;  ///< The clip is a ping-pong loop.
};

}  // namespace retrofx::preset
