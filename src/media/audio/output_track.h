#pragma once

#include <cstdint>
#include <optional>

#include "media/audio/packets.h"
#include "media/audio/renderer.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// Encodes a render's mixed audio in step with the video frames, so that the muxer never buffers
/// much of either.
class AudioOutputTrack {
public:
    /// If `is_joinable`, lossy audio gets the same packet boundaries as in the whole render.
    AudioOutputTrack(Muxer& muxer, const SinkSettings& settings, const AudioCodec& codec,
                     bool is_joinable = false);

    /// Encodes the complete audio blocks that the first `frames` video frames cover.
    void encode_until_frame(FrameIndex frames);

    /// Encodes the remaining audio, up to the exact last sample.
    void finish(FrameIndex frames);

private:
    void align_with_full_render(const SinkSettings& settings, const AudioCodec& codec);
    void encode_blocks_before(std::int64_t sample);
    void encode(int samples);

    Rational fps_;
    FrameIndex first_frame_;
    Encoder track_;
    std::optional<AudioRenderer> renderer_;

    // These fields count samples, the first two from the start of the whole render.
    std::int64_t next_sample_;
    std::optional<std::int64_t> end_sample_;  ///< Set if encoding continues past the last frame.
    std::int64_t next_time_ = 0;
};

}  // namespace retrofx::media
