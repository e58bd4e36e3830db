#pragma once

#include "base/time.h"

namespace retrofx::graph {

/// What comes before a clip's frame 0, for history to be run up from.
struct PreRoll {
    FrameIndex frames = 0;  ///< If the clip's own end comes before, its length.
    FrameIndex first = 0;   ///< Where history begins, unless it has a window and the clip a length.
};

}  // namespace retrofx::graph
