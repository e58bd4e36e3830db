#pragma once

#include <vector>

namespace retrofx::media {

/// When one frame of an animated input starts, in seconds after the first.
struct FrameStart {
    double seconds = 0;
    /// The time from which VideoReader returns it. That is a little earlier where rounding in the
    /// file may have made the frame late.
    double due = 0;
};

using FrameStarts = std::vector<FrameStart>;

}  // namespace retrofx::media
