#pragma once

#include "base/image.h"

namespace retrofx::effects {

// Dither threshold matrices: seamless square Gray8 tiles with levels uniform over 0 to 255.

/// `side` is a power of two, up to 16.
Image bayer_thresholds(int side);

constexpr int kBlueNoiseSide = 64;

/// Uses Ulichney's void-and-cluster method: the pixels below any level are evenly scattered.
Image blue_noise_thresholds();

}  // namespace retrofx::effects
