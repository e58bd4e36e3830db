#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

struct Blur {
    Signal sigma;           ///< In grid pixels.
    bool in_light = false;  ///< Sums what to_glow() of lib/glow.glsl gives, not encoded colour.
    Signal threshold;       ///< Only brightness above this is kept.
};

/// A Gaussian blur, worked out at a fraction of the picture's size. The result is premultiplied
/// data, to be read through Access::Texture.
ImageId blurred(const Builder& builder, const Picture& picture, const Blur& blur);

}  // namespace retrofx::effects
