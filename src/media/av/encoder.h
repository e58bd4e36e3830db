#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "media/av/libav.h"
#include "media/av/muxer.h"

namespace retrofx::media {

/// One of libav's encoders, feeding a stream of a muxer. Set it up, open() it, then encode.
class Encoder {
public:
    /// Throws WorkError, naming the encoder, if this build of FFmpeg lacks it.
    Encoder(Muxer& muxer, const std::string& encoder_name);

    AVCodecContext& encoder() { return *encoder_; }
    void mend_packets_with(void (*mend)(AVPacket&)) { mend_ = mend; }

    /// For video with a variable rate: how many ticks the frame at a given time lasts.
    void time_packets_with(std::function<std::int64_t(std::int64_t pts)> duration) {
        duration_ = std::move(duration);
    }

    /// Only the packets for which `sift` is true are written, as it leaves them.
    void sift_packets_with(std::function<bool(AVPacket&)> sift) { sift_ = std::move(sift); }

    void open(const Options& options = {});
    AVStream& stream() { return *stream_; }

    /// The frame's time is in the encoder's time base.
    void encode(const AVFrame& frame) { send(&frame); }

    /// Takes a packet that was encoded elsewhere. Its times count as a frame's do.
    void write(AVPacket& packet) { muxer_.write(packet, encoder_->time_base, *stream_); }

    /// Writes what the encoder still holds.
    void finish() { send(nullptr); }

private:
    void send(const AVFrame* frame);

    Muxer& muxer_;
    std::string name_;
    AvCodec encoder_;
    AVStream* stream_ = nullptr;
    void (*mend_)(AVPacket&) = nullptr;
    std::function<std::int64_t(std::int64_t)> duration_;
    std::function<bool(AVPacket&)> sift_;
    AvPacket packet_ = make_packet();
};

}  // namespace retrofx::media
