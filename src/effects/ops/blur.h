#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

struct Blur {
    Signal sigma;           ///< In grid pixels.
    bool in_light = false;  ///< Blurs in the space of to_glow() in lib/glow.glsl.
    Signal threshold;       ///< Only brightness above this is kept.
};

/// A Gaussian blur, computed at reduced size. The result is premultiplied data, to be read with
/// Access::Texture.
ImageId blurred(const Builder& builder, const Picture& picture, const Blur& blur);

}  // namespace retrofx::effects
