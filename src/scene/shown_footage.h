#pragma once

#include <memory>

#include "base/time.h"
#include "media/read/frame_start.h"

namespace retrofx::scene {

/// The timing of one video, animation or sequence. Times are seconds into the whole render.
struct ShownFootage {
    FrameRange frames;  ///< The frames in which its chain shows.
    double start = 0;
    double end = 0;        ///< The footage's end. Its last frame is then held.
    double chain_end = 0;  ///< The end of the clip or layer that shows it.
    double origin = 0;     ///< When the file's first frame would start, if nothing were trimmed.
    double speed = 1;
    std::shared_ptr<const media::FrameStarts> starts;  ///< Null if its frame rate is constant.
};

}  // namespace retrofx::scene
