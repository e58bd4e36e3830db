#pragma once

namespace retrofx::preset {

/// The mapping from output time to source time, used to suggest a --trim value.
struct SourceTiming {
    double start = 0;      ///< The source time of the first frame.
    double speed = 1;      ///< Source seconds per output second.
    bool bounces = false;  ///< The clip is a ping-pong loop.
};

}  // namespace retrofx::preset
