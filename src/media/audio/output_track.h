#pragma once

#include <cstdint>
#include <optional>

#include "media/audio/packets.h"
#include "media/audio/renderer.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// The mixed sound of a render, encoded in step with the pictures so that the muxer never
/// holds much of either.
class AudioOutputTrack {
public:
    /// For a part that `is_joinable`, lossy sound is cut into the whole render's packets.
    AudioOutputTrack(Muxer& muxer, const SinkSettings& settings, const AudioCodec& codec,
                     bool is_joinable = false);

    /// Encodes the whole blocks of sound that lie under the first `frames` pictures.
    void keep_up_with(FrameIndex frames);

    /// Encodes the rest, to the sample.
    void finish(FrameIndex frames);

private:
    void cut_as_the_whole(const SinkSettings& settings, const AudioCodec& codec);
    void encode_blocks_before(std::int64_t sample);
    void encode(int samples);

    Rational fps_;
    FrameIndex first_frame_;
    Encoder track_;
    std::optional<AudioRenderer> renderer_;

    // These count samples, the first two from the start of the whole render.
    std::int64_t next_sample_;
    std::optional<std::int64_t> end_sample_;  ///< If the encoder must hear past the last frame.
    std::int64_t next_time_ = 0;
};

}  // namespace retrofx::media
