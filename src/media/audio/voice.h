#pragma once

#include <memory>
#include <span>

#include "media/audio/graph.h"

namespace retrofx::media {

/// How a voice gets to the first sample that it is asked for.
enum class Seeking {
    Exact,  ///< It plays from its start unheard, so its samples are the same wherever it begins.
    Fast,   ///< It opens its file there.
};

/// Makes the samples of a node that does more than scale and add its inputs. A voice with an input
/// reads that through an AudioMixer of its own.
class Voice {
public:
    virtual ~Voice() = default;

    /// Fills `out` from sample `first`, within the node's extent. Calls never go back in time.
    virtual void read(SampleIndex first, std::span<StereoSample> out) = 0;
};

/// The node must outlive the voice.
std::unique_ptr<Voice> open_voice(const AudioNode& node, Seeking seeking);

}  // namespace retrofx::media
