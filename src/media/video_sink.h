#pragma once

#include <memory>
#include <string>
#include <vector>

#include "media/sink.h"
#include "media/sound_track.h"
#include "media/track.h"

namespace retrofx::media {

/// All that sets one kind of video file apart from another. Names are libav's.
struct VideoFormat {
    const char* container;
    Options container_options;
    const char* encoder;
    Options encoder_options;
    AVPixelFormat pixels;  ///< One that to_av_frame() makes.
    Size size;             ///< The picture's, or with the edge that 4:2:0 adds to make it even.
    SoundCodec sound;
    void (*mend_packet)(AVPacket& packet) = nullptr;
    std::vector<std::string> warnings;
};

std::unique_ptr<FrameSink> open_video_sink(const std::string& name, const SinkSettings& settings,
                                           const VideoFormat& format);

}  // namespace retrofx::media
