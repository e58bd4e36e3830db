#pragma once

#include <span>

#include "media/audio/limiter.h"
#include "media/audio/mixer.h"

namespace retrofx::media {

/// Renders an audio graph: mixes it, then limits it to full scale. A sample's value does not depend
/// on where the renderer starts, and memory does not grow with the length.
class AudioRenderer {
public:
    AudioRenderer(Audio audio, SampleIndex first);

    /// Fills both channels with the next samples.
    void read(std::span<float> left, std::span<float> right);

private:
    AudioMixer mixer_;
    Limiter limiter_;
    SampleIndex next_input_;
    SampleIndex pre_roll_ = Limiter::kMemory + Limiter::kLookAhead;  ///< Samples left to discard.
};

}  // namespace retrofx::media
