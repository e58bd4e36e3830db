#pragma once

#include <span>

#include "media/audio/limiter.h"
#include "media/audio/mixer.h"

namespace retrofx::media {

/// The finished samples of an audio graph: mixed, then limited to full scale. A sample's value does
/// not depend on where the renderer starts, and memory does not grow with the length.
class AudioRenderer {
public:
    AudioRenderer(Audio audio, SampleIndex first);

    /// Fills both channels with the next samples.
    void read(std::span<float> left, std::span<float> right);

private:
    AudioMixer mixer_;
    Limiter limiter_;
    SampleIndex next_input_;
    SampleIndex pre_roll_ = Limiter::kMemory + Limiter::kLookAhead;  ///< Still to be discarded.
};

}  // namespace retrofx::media
