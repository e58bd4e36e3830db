#pragma once

#include "base/image.h"

namespace retrofx::media {

enum class HdrCurve { Pq, Hlg };

/// An Rgba16 picture in BT.2100 as Rgba8 in sRGB. Shadows and middle tones keep their light
/// relative to a white of 203 nits; highlights up to 1000 nits roll off, keeping their hue.
Image tone_mapped(const Image& hdr, HdrCurve curve);

}  // namespace retrofx::media
