#pragma once

#include "base/image.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// A decoded frame as Rgba8 or Rgba16, by its own matrix and range. The transfer curve is kept.
Image to_rgba(const AVFrame& frame, PixelFormat format);

/// An Rgba8 image scaled to `shown`, and centred in `size` between black or transparent bars.
Image letterboxed(const Image& image, Size shown, Size size, bool has_alpha);

}  // namespace retrofx::media
