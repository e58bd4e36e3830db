#pragma once

#include <memory>
#include <span>

#include "media/audio/graph.h"

namespace retrofx::media {

/// How a voice reaches the first sample requested.
enum class Seeking {
    Exact,  ///< Decodes from the clip's start, so samples do not depend on the first request.
    Fast,   ///< Seeks in the file.
};

/// Generates the samples of a clip, delay, reverse or filter node. A voice reads its input, if it
/// has one, through its own AudioMixer.
class Voice {
public:
    virtual ~Voice() = default;

    /// Fills `out` from sample `first`, within the node's extent. Reads must not go back in time.
    virtual void read(SampleIndex first, std::span<StereoSample> out) = 0;
};

/// The node must outlive the voice.
std::unique_ptr<Voice> open_voice(const AudioNode& node, Seeking seeking);

}  // namespace retrofx::media
