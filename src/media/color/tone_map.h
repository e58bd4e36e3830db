#pragma once

#include <array>

#include "base/image.h"
#include "media/color/color_profile.h"

namespace retrofx::media {

/// Row after row.
using ColorMatrix = std::array<float, 9>;

/// An Rgba16 picture as Rgba8 in sRGB. In HDR, shadows and middle tones keep their light relative
/// to a white of 203 nits; highlights up to 1000 nits roll off, keeping their hue. `to_srgb`
/// converts linear light. `transfer` is not Gamma.
Image tone_mapped(const Image& wide, Transfer transfer, const ColorMatrix& to_srgb);

}  // namespace retrofx::media
