#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "support/scratch.h"

namespace retrofx::test {

/// A file's interleaved audio samples, as decoded by the ffmpeg program.
inline std::vector<float> decode_audio(const std::string& name) {
    const std::string bytes = ffmpeg("-i " + name + " -f f32le -");
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
}

}  // namespace retrofx::test
