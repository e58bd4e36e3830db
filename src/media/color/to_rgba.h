#pragma once

#include "base/frame_view.h"
#include "base/image.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// Converts a decoded frame to Rgba8 or Rgba16 with its tagged matrix and range. The transfer
/// function is unchanged.
Image to_rgba(const AVFrame& frame, PixelFormat format);

/// Whether a view of the frame can be taken from its planes, before any pixel is converted.
bool has_planar_view(const AVFrame& frame, const FrameView& view);

/// Converts only such a view.
Image to_rgba(const AVFrame& frame, const FrameView& view, PixelFormat format);

/// An Rgba8 image scaled to `shown`, and centred in `size` between black or transparent bars.
Image letterboxed(const Image& image, Size shown, Size size, bool has_alpha);

}  // namespace retrofx::media
