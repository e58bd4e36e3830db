#include "media/av/hardware_frames.h"

#include <utility>

extern "C" {
#include <libavutil/hwcontext.h>
}

namespace retrofx::media {

void take_frames_from_device(AVCodecContext& encoder, AVHWDeviceType type, const Muxer& muxer) {
    // The encoder frees both references.
    muxer.check(av_hwdevice_ctx_create(&encoder.hw_device_ctx, type, nullptr, nullptr, 0));
    encoder.hw_frames_ctx = allocated(av_hwframe_ctx_alloc(encoder.hw_device_ctx));

    auto& frames = *reinterpret_cast<AVHWFramesContext*>(encoder.hw_frames_ctx->data);
    frames.format = avcodec_get_hw_config(encoder.codec, 0)->pix_fmt;
    frames.sw_format = std::exchange(encoder.pix_fmt, frames.format);
    frames.width = encoder.width;
    frames.height = encoder.height;
    muxer.check(av_hwframe_ctx_init(encoder.hw_frames_ctx));
}

AvFrame uploaded(const AVFrame& frame, const AVCodecContext& encoder, const Muxer& muxer) {
    const std::string step = "copying a frame to the GPU";
    AvFrame copy = make_frame();
    muxer.check(av_hwframe_get_buffer(encoder.hw_frames_ctx, copy.get(), 0), step);
    muxer.check(av_hwframe_transfer_data(copy.get(), &frame, 0), step);
    muxer.check(av_frame_copy_props(copy.get(), &frame), step);
    return copy;
}

}  // namespace retrofx::media
