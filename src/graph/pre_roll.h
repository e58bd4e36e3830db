#pragma once

#include "base/time.h"

namespace retrofx::graph {

/// Describes the frames before frame 0 that are drawn only to initialise History nodes.
struct PreRoll {
    FrameIndex frames = 0;  ///< The loop length if the pre-roll wraps to the clip's end, or 0.
    FrameIndex first = 0;   ///< The earliest frame. A loop with a bounded history ignores it.
};

}  // namespace retrofx::graph
