#pragma once

#include "base/image.h"

namespace retrofx::media {

enum class Transfer { Srgb, Pq, Hlg };
enum class Primaries { Bt709, DisplayP3, Bt2020 };

/// An Rgba16 picture as Rgba8 in sRGB. In HDR, shadows and middle tones keep their light relative
/// to a white of 203 nits; highlights up to 1000 nits roll off, keeping their hue.
Image tone_mapped(const Image& wide, Transfer transfer, Primaries primaries);

}  // namespace retrofx::media
