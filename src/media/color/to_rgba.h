#pragma once

#include "base/image.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// Converts a decoded frame to Rgba8 or Rgba16 with its tagged matrix and range. The transfer
/// function is unchanged.
Image to_rgba(const AVFrame& frame, PixelFormat format);

/// Point-samples a frame to a small Rgba8 image. It is fast, and its colours are only approximate.
Image to_preview(const AVFrame& frame, Size size);

/// An Rgba8 image scaled to `shown`, and centred in `size` between black or transparent bars.
Image letterboxed(const Image& image, Size shown, Size size, bool has_alpha);

}  // namespace retrofx::media
