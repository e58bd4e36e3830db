#pragma once

#include <string>
#include <utility>
#include <vector>

#include "media/libav.h"
#include "media/muxer.h"

namespace retrofx::media {

/// By the names that the ffmpeg program takes.
using Options = std::vector<std::pair<const char*, std::string>>;

/// One of libav's encoders, feeding a stream of a muxer. Set it up, open() it, then encode.
class Track {
public:
    /// Throws WorkError, naming the encoder, if this build of FFmpeg lacks it.
    Track(Muxer& muxer, const std::string& encoder_name);

    AVCodecContext& encoder() { return *encoder_; }
    void mend_packets_with(void (*mend)(AVPacket&)) { mend_ = mend; }
    void open(const Options& options = {});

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
    void (*mend_)(AVPacket&) = nullptr;
    AvPacket packet_ = make_packet();
};

}  // namespace retrofx::media
