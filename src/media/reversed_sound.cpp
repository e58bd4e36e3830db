#include "media/reversed_sound.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "media/sound_mixer.h"

namespace retrofx::media {
namespace {

constexpr std::int64_t kBlockSamples = std::int64_t{20} * kSampleRate;

}  // namespace

ReversedSoundReader::ReversedSoundReader(SoundClip clip)
    : clip_(std::move(clip)),
      samples_left_(std::llround((clip_.end - clip_.start) * kSampleRate)) {}

std::span<const StereoSample> ReversedSoundReader::next() {
    const std::int64_t count = std::min(samples_left_, kBlockSamples);
    if (count == 0) return {};
    samples_left_ -= count;
    const double played = static_cast<double>(samples_left_) / kSampleRate;
    PacedSoundReader reader(clip_.path, clip_.skip + played * clip_.speed, clip_.speed);

    block_.clear();
    while (std::ssize(block_) < count) {
        const auto samples = reader.next();
        if (samples.empty()) break;
        block_.insert(block_.end(), samples.begin(), samples.end());
    }
    block_.resize(count);
    std::ranges::reverse(block_);
    return block_;
}

}  // namespace retrofx::media
