#pragma once

#include "media/av/libav.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// A rendered frame for an encoder, as NV12, as YUV420P, YUV444P10 or BGR0, or as their twins with
/// straight alpha. `size` is the picture's, or for 4:2:0 may be rounded up to even.
AvFrame to_av_frame(const Frame& frame, AVPixelFormat pixels, Size size);

inline bool is_420(AVPixelFormat pixels) {
    return pixels == AV_PIX_FMT_YUV420P || pixels == AV_PIX_FMT_YUVA420P ||
           pixels == AV_PIX_FMT_NV12;
}

/// Tags an encoder or a frame with what to_av_frame() makes. Tags convert nothing.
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
