#include "media/write/sink.h"

#include <algorithm>
#include <thread>

#include "base/error.h"

namespace retrofx::media {

std::size_t effort_of(const SinkSettings& settings) {
    const auto* const speed = std::ranges::find(kSpeeds, settings.speed);
    expect(speed != kSpeeds.end(), "a known speed");
    return speed - kSpeeds.begin();
}

std::size_t encoder_threads() {
    // Each thread holds a few copies of a frame, and rendering seldom keeps more of them busy.
    constexpr unsigned kMax = 6;
    return std::clamp(std::thread::hardware_concurrency(), 1U, kMax);
}

}  // namespace retrofx::media
