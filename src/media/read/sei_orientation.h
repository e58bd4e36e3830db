#pragma once

#include "media/av/libav.h"
#include "media/read/orientation.h"

namespace retrofx::media {

/// What a display orientation SEI message in an H.264 or HEVC packet says, or else no turn.
/// libav reports it only with a decoded frame, which would slow every probe of a video.
Orientation sei_orientation(const AVPacket& packet, const AVCodecParameters& codec);

}  // namespace retrofx::media
