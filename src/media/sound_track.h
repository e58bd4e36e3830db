#pragma once

#include <cstdint>

#include "media/sink.h"
#include "media/sound_mixer.h"
#include "media/track.h"

namespace retrofx::media {

struct SoundCodec {
    const char* encoder;
    AVSampleFormat samples;  ///< FLTP, FLT, or S32 for 24 bits.
    int kbps = 0;            ///< 0 if it is lossless.
    /// Whether packets' times must include the samples that a decoder skips at the start.
    bool counts_lead_in = false;
};

/// The mixed sound of a render, encoded in step with the pictures so that the muxer never
/// holds much of either.
class SoundTrack {
public:
    SoundTrack(Muxer& muxer, const SinkSettings& settings, const SoundCodec& codec);

    /// Encodes the whole blocks of sound that lie under the first `frames` pictures.
    void keep_up_with(FrameIndex frames);

    /// Encodes the rest, to the sample.
    void finish(FrameIndex frames);

private:
    std::int64_t samples_under(FrameIndex frames) const;
    void encode(int samples);

    Rational fps_;
    FrameIndex first_frame_;
    SoundMixer mixer_;
    Track track_;
    std::int64_t first_time_ = 0;  ///< In samples.
    std::int64_t encoded_samples_ = 0;
};

}  // namespace retrofx::media
