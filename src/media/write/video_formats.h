#pragma once

#include <string>
#include <vector>

#include "media/audio/packets.h"
#include "media/av/encoder.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// All that sets one kind of video file apart from another. Names are libav's.
struct VideoFormat {
    const char* container;
    Options container_options;
    Options tag_options;  ///< What the container needs to keep metadata under a key of our own.
    const char* encoder;
    Options encoder_options;
    AVPixelFormat pixels;  ///< One that to_av_frame() makes.
    Size size;             ///< The picture's, or with the edge that 4:2:0 adds to make it even.
    AudioCodec audio;
    void (*mend_packet)(AVPacket& packet) = nullptr;
    std::vector<std::string> warnings;
    std::string needs;  ///< What the encoder needs of the machine, if it may well be absent.
    AVHWDeviceType device = AV_HWDEVICE_TYPE_NONE;  ///< Where the encoder wants its frames.
};

/// MP4, WebM, MOV or MKV.
bool is_video(Format format);

VideoFormat video_format(const Output& output, const SinkSettings& settings);

}  // namespace retrofx::media
