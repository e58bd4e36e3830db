#pragma once

#include <string>
#include <vector>

#include "media/write/formats.h"

namespace retrofx::jobs {

struct JoinRequest {
    std::vector<std::string> parts;  ///< In any order.
    std::string output;
};

struct JoinResult {
    media::Written written;
    FrameIndex frame_count = 0;
    double seconds = 0;
};

/// Joins segments into one video. Throws InputError unless they all come from one render and cover
/// each of its frames once. If it throws, the output is unchanged.
JoinResult run_join(const JoinRequest& request);

}  // namespace retrofx::jobs
