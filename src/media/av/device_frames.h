#pragma once

#include "media/av/libav.h"
#include "media/av/muxer.h"

namespace retrofx::media {

/// Makes an encoder that is not yet open take frames of its size and pixels from the memory of the
/// first device of a type. The muxer words any failure.
void take_frames_from_device(AVCodecContext& encoder, AVHWDeviceType type, const Muxer& muxer);

/// A copy of a frame, for such an encoder.
AvFrame uploaded(const AVFrame& frame, const AVCodecContext& encoder, const Muxer& muxer);

}  // namespace retrofx::media
