#pragma once

#include "media/av/libav.h"
#include "media/read/orientation.h"

namespace retrofx::media {

/// The orientation from the display orientation SEI message in an H.264 or HEVC packet, or the
/// identity. libav reports it only with a decoded frame, which would slow every probe of a video.
Orientation sei_orientation(const AVPacket& packet, const AVCodecParameters& codec);

}  // namespace retrofx::media
