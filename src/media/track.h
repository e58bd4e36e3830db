#pragma once

#include <string>

#include "media/libav.h"
#include "media/muxer.h"

namespace retrofx::media {

/// One of libav's encoders, feeding a stream of a muxer. Set it up, open() it, then encode.
class Track {
public:
    /// Throws WorkError, naming the encoder, if this build of FFmpeg lacks it.
    Track(Muxer& muxer, const std::string& encoder_name);

    AVCodecContext& encoder() { return *encoder_; }
    void set_option(const char* name, const std::string& value);
    void open();

    /// The frame's time counts frames of video, or samples of sound.
    void encode(const AVFrame& frame) { send(&frame); }

    /// Writes what the encoder still holds.
    void finish() { send(nullptr); }

private:
    void send(const AVFrame* frame);

    Muxer& muxer_;
    std::string name_;
    AvCodec encoder_;
    AVStream* stream_ = nullptr;
    AvPacket packet_ = make_packet();
};

}  // namespace retrofx::media
