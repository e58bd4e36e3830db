#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "media/av/libav.h"
#include "media/av/muxer.h"

namespace retrofx::media {

/// A libav encoder that feeds one stream of a muxer. Configure it, open() it, then encode.
class Encoder {
public:
    /// Throws WorkError, naming the encoder, if this build of FFmpeg lacks it.
    Encoder(Muxer& muxer, const std::string& encoder_name);

    AVCodecContext& encoder() { return *encoder_; }
    void fix_packets_with(std::function<void(AVPacket&)> fix) { fix_ = std::move(fix); }

    /// For variable frame rates: `duration` gives the length in ticks of the frame at a PTS.
    void time_packets_with(std::function<std::int64_t(std::int64_t pts)> duration) {
        duration_ = std::move(duration);
    }

    /// `filter` may modify each packet, and returns false to drop it.
    void filter_packets_with(std::function<bool(AVPacket&)> filter) { filter_ = std::move(filter); }

    void open(const Options& options = {});
    AVStream& stream() { return *stream_; }

    /// The frame's PTS is in the encoder's time base.
    void encode(const AVFrame& frame) { send(&frame); }

    /// Writes a packet that was encoded elsewhere, with timestamps in the encoder's time base.
    void write(AVPacket& packet) { muxer_.write(packet, encoder_->time_base, *stream_); }

    /// Flushes the encoder.
    void finish() { send(nullptr); }

private:
    void send(const AVFrame* frame);

    Muxer& muxer_;
    std::string name_;
    AvCodec encoder_;
    AVStream* stream_ = nullptr;
    std::function<void(AVPacket&)> fix_;
    std::function<std::int64_t(std::int64_t)> duration_;
    std::function<bool(AVPacket&)> filter_;
    AvPacket packet_ = make_packet();
};

}  // namespace retrofx::media
