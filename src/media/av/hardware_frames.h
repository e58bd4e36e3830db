#pragma once

#include "media/av/libav.h"
#include "media/av/muxer.h"

namespace retrofx::media {

/// Sets up an unopened encoder to take hardware frames of its size and pixel format, on the first
/// device of `type`. Failures are reported through `muxer`.
void take_frames_from_device(AVCodecContext& encoder, AVHWDeviceType type, const Muxer& muxer);

/// Uploads a frame to such an encoder's device.
AvFrame uploaded(const AVFrame& frame, const AVCodecContext& encoder, const Muxer& muxer);

}  // namespace retrofx::media
