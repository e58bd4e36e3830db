#pragma once

#include "media/av/libav.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// Converts a rendered frame for an encoder: to NV12, YUV420P, YUV444P10 or BGR0, or their variants
/// with straight alpha. `size` is the frame's size, which for 4:2:0 may be rounded up to even.
AvFrame to_av_frame(const Frame& frame, AVPixelFormat pixels, Size size);

inline bool is_420(AVPixelFormat pixels) {
    return pixels == AV_PIX_FMT_YUV420P || pixels == AV_PIX_FMT_YUVA420P ||
           pixels == AV_PIX_FMT_NV12;
}

/// Sets the colour tags of an encoder or a frame to match to_av_frame(). It converts no pixels.
template <typename Tagged>
void describe_pixels(Tagged& tagged, AVPixelFormat pixels) {
    const bool is_rgb = pixels == AV_PIX_FMT_BGR0 || pixels == AV_PIX_FMT_BGRA;
    tagged.sample_aspect_ratio = {1, 1};
    tagged.color_range = is_rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    tagged.colorspace = is_rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    tagged.color_primaries = AVCOL_PRI_BT709;
    tagged.color_trc = AVCOL_TRC_IEC61966_2_1;
}

}  // namespace retrofx::media
