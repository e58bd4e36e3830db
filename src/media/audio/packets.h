#pragma once

#include <cstdint>

#include "base/time.h"
#include "media/av/encoder.h"

namespace retrofx::media {

struct AudioCodec {
    const char* encoder;
    AVSampleFormat samples;  ///< FLTP, FLT, or S32 for 24 bits.
    int kbps = 0;            ///< 0 if it is lossless.
    int pre_roll = 0;        ///< The packets that a decoder needs before the first that is heard.
    /// Whether packets' times must include the samples that a decoder skips at the start.
    bool counts_lead_in = false;

    bool is_lossless() const { return kbps == 0; }
};

/// Opens a track for stereo at kSampleRate.
void open_audio(Encoder& track, const AudioCodec& codec);

/// The first sample under a frame.
std::int64_t sample_at(FrameIndex frame, Rational fps);

/// Which of the whole render's packets of lossy sound a file of some of its frames holds. Packets
/// overlap and do not end where frames do, so they can be joined only if every part cuts them at
/// the same samples. A part therefore holds a little more than it plays.
class AudioPackets {
public:
    AudioPackets(const AVCodecContext& encoder, const AudioCodec& codec, FrameRange frames,
                 Rational fps);

    /// Numbered as in the whole render.
    std::int64_t begin() const { return begin_; }
    std::int64_t end() const { return packet_at(end_sample_ - 1) + 1; }

    /// Tells the file's players how much to skip before the first frame's sound.
    void state_lead_in(AVCodecParameters& stream) const;

    /// Gives a packet its time in the file, and cuts the last one off at the last frame's end.
    void place(AVPacket& packet, std::int64_t number) const;

private:
    std::int64_t packet_at(std::int64_t sample) const { return (sample + priming_) / block_; }
    std::int64_t start_of(std::int64_t number) const { return number * block_ - priming_; }

    int block_;
    int priming_;  ///< Samples that the encoder puts before the sound.
    std::int64_t first_sample_;
    std::int64_t end_sample_;
    std::int64_t begin_;
    std::int64_t zero_sample_;  ///< The one whose time in the file is 0.
};

}  // namespace retrofx::media
