#pragma once

#include <string>
#include <vector>

#include "media/write/sink.h"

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

/// Throws InputError unless the parts are all of one render, and hold each of its frames once. If
/// it throws, the output has not changed.
JoinResult run_join(const JoinRequest& request);

}  // namespace retrofx::jobs
