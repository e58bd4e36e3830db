#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "media/sound_clip.h"

namespace retrofx::media {

constexpr int kSampleRate = 48000;

/// Sums clips into stereo, a block at a time, so that memory does not grow with their length.
class SoundMixer {
public:
    /// `first_sample` counts from the start of the whole render.
    SoundMixer(std::vector<SoundClip> clips, std::int64_t first_sample);
    ~SoundMixer();

    /// Fills both with the next samples, from -1 to 1; silence where no clip plays.
    void read(std::span<float> left, std::span<float> right);

private:
    class Voice;
    std::vector<std::unique_ptr<Voice>> voices_;
    std::int64_t next_sample_;
};

}  // namespace retrofx::media
