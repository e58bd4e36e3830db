#include "support/render/audio.h"

#include "media/audio/renderer.h"
#include "support/render/scene.h"

namespace retrofx::test {

std::vector<float> render_audio(const std::string& preset, const Flags& flags) {
    const preset::Composition clip = compose(preset, flags);
    std::vector<float> left(media::to_samples(clip.seconds()));
    std::vector<float> right(left.size());
    media::AudioRenderer(clip.audio, 0).read(left, right);
    return left;
}

float heard_at(const std::vector<float>& audio, double seconds) {
    return audio.at(media::to_samples(seconds));
}

}  // namespace retrofx::test
