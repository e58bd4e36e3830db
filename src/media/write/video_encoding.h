#pragma once

#include <functional>
#include <string>
#include <vector>

#include "media/audio/packets.h"
#include "media/av/encoder.h"
#include "media/write/formats.h"

namespace retrofx::media {

/// The container and codec settings of one video file. All names are libav's.
struct VideoEncoding {
    const char* container;
    Options container_options;
    Options tag_options;  ///< Options that the container needs to keep custom metadata keys.
    const char* encoder;
    Options encoder_options;
    AVPixelFormat pixels;  ///< Must be a format that to_av_frame() can produce.
    Size size;             ///< The frame size, including any padding to even sides for 4:2:0.
    AudioCodec audio;
    AVColorSpace matrix = AVCOL_SPC_BT709;  ///< Only YUV420P may have BT.601's.
    bool has_timestamps = true;  ///< If not, the rate is constant even for an animated input.
    std::function<void(AVPacket&)> fix_packet;
    std::vector<std::string> warnings;
    std::string needs;  ///< The hardware that the encoder requires, for error messages.
    AVHWDeviceType device = AV_HWDEVICE_TYPE_NONE;  ///< The device to upload frames to, if any.
};

VideoEncoding encoding_of(const Output& output, const SinkSettings& settings);

}  // namespace retrofx::media
