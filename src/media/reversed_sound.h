#pragma once

#include <vector>

#include "media/sound_clip.h"
#include "media/sound_reader.h"

namespace retrofx::media {

/// A clip's sound from its end to its start. It holds a few seconds at a time.
class ReversedSoundReader {
public:
    explicit ReversedSoundReader(SoundClip clip);

    /// The next samples, valid until the next call. Empty at the end.
    std::span<const StereoSample> next();

private:
    SoundClip clip_;
    std::int64_t samples_left_;
    std::vector<StereoSample> block_;
};

}  // namespace retrofx::media
