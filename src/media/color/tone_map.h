#pragma once

#include <array>

#include "base/image.h"
#include "media/color/color_profile.h"

namespace retrofx::media {

/// A 3x3 matrix in row-major order.
using ColorMatrix = std::array<float, 9>;

/// Converts an Rgba16 image to Rgba8 in sRGB. For HDR, shadows and midtones keep their luminance
/// relative to a white of 203 nits, and highlights up to 1000 nits roll off without a hue shift.
/// `to_srgb` applies in linear light. `transfer` must not be Gamma.
Image tone_mapped(const Image& wide, Transfer transfer, const ColorMatrix& to_srgb);

}  // namespace retrofx::media
