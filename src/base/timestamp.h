#pragma once

#include "base/time.h"

namespace retrofx {

/// The presentation time of one frame, in seconds from the start of the whole render.
struct Timestamp {
    FrameIndex frame = 0;
    double seconds = 0;
};

}  // namespace retrofx
