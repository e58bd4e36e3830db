#pragma once

#include <cstdint>

#include "base/time.h"
#include "media/av/encoder.h"

namespace retrofx::media {

struct AudioCodec {
    const char* encoder;
    AVSampleFormat samples;  ///< FLTP, FLT, or S32 for 24 bits.
    int kbps = 0;            ///< 0 if it is lossless.
    int pre_roll = 0;        ///< Packets that a decoder needs before the first audible one.
    /// Whether packet timestamps must include the priming samples that a decoder skips.
    bool counts_lead_in = false;

    bool is_lossless() const { return kbps == 0; }
};

/// Opens an encoder for stereo at kSampleRate.
void open_audio(Encoder& track, const AudioCodec& codec);

/// The index of the first audio sample of a video frame.
std::int64_t sample_at(FrameIndex frame, Rational fps);

/// The range of the whole render's lossy audio packets that a segment stores. Packets overlap and
/// do not end on frame boundaries, so segments can be joined only if they all use the same packet
/// boundaries. A segment therefore stores a little more audio than it plays.
class AudioPackets {
public:
    AudioPackets(const AVCodecContext& encoder, const AudioCodec& codec, FrameRange frames,
                 Rational fps);

    /// Packet numbers count from the start of the whole render.
    std::int64_t begin() const { return begin_; }
    std::int64_t end() const { return packet_at(end_sample_ - 1) + 1; }

    /// Records how many samples a player must skip before the first frame's audio.
    void state_lead_in(AVCodecParameters& stream) const;

    /// Sets a packet's timestamps, and trims the last packet to the end of the last frame.
    void place(AVPacket& packet, std::int64_t number) const;

private:
    std::int64_t packet_at(std::int64_t sample) const { return (sample + priming_) / block_; }
    std::int64_t start_of(std::int64_t number) const { return number * block_ - priming_; }

    int block_;
    int priming_;  ///< The encoder's delay, in samples.
    std::int64_t first_sample_;
    std::int64_t end_sample_;
    std::int64_t begin_;
    std::int64_t zero_sample_;  ///< The sample whose timestamp in the file is 0.
};

}  // namespace retrofx::media
