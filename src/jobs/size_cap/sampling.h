#pragma once

#include <cstdint>
#include <vector>

#include "base/time.h"

namespace retrofx::jobs::size_cap {

/// Consecutive frames that stand for a part of the clip. A file's first frames cost more than the
/// rest, so they are also encoded alone, and only what the rest add is taken as typical.
struct Run {
    FrameRange frames;
    FrameIndex head_count = 0;
    std::int64_t bytes = 0;
    std::int64_t head_bytes = 0;
};

/// Runs spread over `frames`, a fifth of them or less. None if the clip is too short to gain.
std::vector<Run> runs_in(FrameRange frames);

/// The bytes of `count` frames that are like those of the runs.
double extrapolate(const std::vector<Run>& runs, FrameIndex count);

}  // namespace retrofx::jobs::size_cap
