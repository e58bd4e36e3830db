#pragma once

#include <optional>
#include <span>

#include "base/image.h"
#include "base/time.h"

namespace retrofx::analysis {

/// Finds the frames that make the best seamless loop: the last must lead into the first in both
/// image and motion. `thumbnails` are consecutive Rgba8 frames of one size, with alpha 0. Time and
/// memory grow with the square of their number.
std::optional<FrameRange> best_loop(std::span<const Image> thumbnails, double fps);

}  // namespace retrofx::analysis
