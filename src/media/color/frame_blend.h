#pragma once

#include <span>

#include "base/image.h"

namespace retrofx::media {

struct WeightedFrame {
    ImagePtr image;  ///< Rgba8 or Rgba16.
    double weight = 0;
};

/// The weighted mean of frames of one size, as Rgba8. The weights add up to 1.
Image blend_frames(std::span<const WeightedFrame> frames, bool is_opaque);

}  // namespace retrofx::media
