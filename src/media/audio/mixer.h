#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "media/audio/voice.h"

namespace retrofx::media {

/// Evaluates an audio graph. Envelopes and mixes reduce to one gain for each voice, so a voice is
/// read once however many paths lead to it. A voice is open only between its first and last audible
/// samples.
class AudioMixer {
public:
    explicit AudioMixer(Audio audio, Seeking seeking = Seeking::Exact);

    /// Fills `out` from sample `first`, which must not precede the end of the last read. The sum
    /// may exceed full scale.
    void read(SampleIndex first, std::span<StereoSample> out);

private:
    /// The gain of each audible voice at each sample of a block, by the voice's index in `slots_`.
    using Gains = std::map<std::size_t, std::vector<double>>;
    using SharedGains = std::shared_ptr<const Gains>;

    struct Slot {
        const AudioNode* node = nullptr;
        std::vector<std::size_t> inputs;  ///< Empty for a voice.
        SampleIndex needed_until = 0;
        std::unique_ptr<Voice> voice;
    };

    std::size_t add_slot(const AudioNode& node, std::map<const AudioNode*, std::size_t>& known);
    void add_block(SampleRange block, std::span<StereoSample> out);
    SharedGains gains_of(std::size_t index, SampleRange block,
                         std::map<std::size_t, SharedGains>& known) const;

    Audio audio_;
    Seeking seeking_;
    std::vector<Slot> slots_;  ///< In topological order: inputs come first.
};

}  // namespace retrofx::media
