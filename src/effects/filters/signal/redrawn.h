#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// One sample of `image` for each pixel of `size`. The stages that draw the image are computed only
/// at those samples, including those under the last layers, which a plain warp cannot reach.
ImageId redrawn(const Builder& builder, ImageId image, Size size);

}  // namespace retrofx::effects
