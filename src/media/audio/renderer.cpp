#include "media/audio/renderer.h"

#include <utility>
#include <vector>

#include "base/error.h"

namespace retrofx::media {

AudioRenderer::AudioRenderer(Audio audio, SampleIndex first)
    : mixer_(std::move(audio)), next_input_(first - Limiter::kMemory) {}

void AudioRenderer::read(std::span<float> left, std::span<float> right) {
    expect(left.size() == right.size(), "as many samples on the left as on the right");
    std::vector<StereoSample> mix(pre_roll_ + left.size());
    mixer_.read(next_input_, mix);
    next_input_ += std::ssize(mix);
    for (SampleIndex at = -std::exchange(pre_roll_, 0); const StereoSample& sample : mix) {
        const StereoSample limited = limiter_.process(sample);
        if (at >= 0) {
            left[at] = limited.left;
            right[at] = limited.right;
        }
        ++at;
    }
}

}  // namespace retrofx::media
