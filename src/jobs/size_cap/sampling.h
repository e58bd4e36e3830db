#pragma once

#include <cstdint>
#include <vector>

#include "base/time.h"
#include "media/write/formats.h"

namespace retrofx::jobs::size_cap {

/// Consecutive frames that represent a section of the clip. A file's first frames (the head) cost
/// more than the rest, so they are also encoded alone, and only the bytes that the rest add are
/// taken as typical.
struct SampleRun {
    FrameRange frames;
    FrameIndex head_count = 0;
    std::int64_t bytes = 0;
    std::int64_t head_bytes = 0;
};

/// Runs spread evenly over `frames`, covering at most a fifth of them. Empty if the clip is too
/// short for sampling to save time.
std::vector<SampleRun> runs_in(FrameRange frames, const media::Format& format);

/// Estimates the bytes of `count` frames from the measured runs.
double extrapolate(const std::vector<SampleRun>& runs, FrameIndex count);

}  // namespace retrofx::jobs::size_cap
