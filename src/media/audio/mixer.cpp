#include "media/audio/mixer.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace retrofx::media {
namespace {

constexpr SampleIndex kMaxBlockSamples = 2048;

/// The gain of a voice that two inputs of a mix both carry.
double combined_gain(double a, double b) {
    return std::min(a + b, std::max({1.0, a, b}));
}

}  // namespace

AudioMixer::AudioMixer(Audio audio, Seeking seeking) : audio_(std::move(audio)), seeking_(seeking) {
    if (!audio_) return;
    std::map<const AudioNode*, std::size_t> known;
    slots_[add_slot(*audio_, known)].needed_until = audio_->extent.end;
    for (std::size_t index = slots_.size(); index-- > 0;) {
        Slot& slot = slots_[index];
        slot.needed_until = std::min(slot.needed_until, slot.node->extent.end);
        for (const std::size_t input : slot.inputs) {
            slots_[input].needed_until = std::max(slots_[input].needed_until, slot.needed_until);
        }
    }
}

std::size_t AudioMixer::add_slot(const AudioNode& node,
                                 std::map<const AudioNode*, std::size_t>& known) {
    if (const auto found = known.find(&node); found != known.end()) return found->second;
    Slot slot{.node = &node, .needed_until = std::numeric_limits<SampleIndex>::min()};
    if (std::holds_alternative<Envelope>(node.operation) ||
        std::holds_alternative<AudioNode::Mix>(node.operation)) {
        for (const Audio& input : node.inputs) slot.inputs.push_back(add_slot(*input, known));
    }
    slots_.push_back(std::move(slot));
    return known[&node] = slots_.size() - 1;
}

void AudioMixer::read(SampleIndex first, std::span<StereoSample> out) {
    std::ranges::fill(out, StereoSample{});
    while (!slots_.empty() && !out.empty()) {
        const SampleIndex count = std::min<SampleIndex>(std::ssize(out), kMaxBlockSamples);
        add_block({first, first + count}, out.first(count));
        first += count;
        out = out.subspan(count);
        for (Slot& slot : slots_) {
            if (first >= slot.needed_until) slot.voice.reset();
        }
    }
}

void AudioMixer::add_block(SampleRange block, std::span<StereoSample> out) {
    std::map<std::size_t, SharedGains> known;
    const SharedGains audible = gains_of(slots_.size() - 1, block, known);
    if (!audible) return;
    for (const auto& [index, gains] : *audible) {
        Slot& slot = slots_[index];
        // Reading only the audible range avoids errors from damage later in the file.
        const SampleRange heard = intersection(block, {slot.node->extent.begin, slot.needed_until});
        if (heard.empty()) continue;
        if (!slot.voice) slot.voice = open_voice(*slot.node, seeking_);
        std::vector<StereoSample> samples(heard.end - heard.begin);
        slot.voice->read(heard.begin, samples);
        for (SampleIndex at = heard.begin - block.begin; const StereoSample& sample : samples) {
            const auto gain = static_cast<float>(gains[at]);
            out[at].left += gain * sample.left;
            out[at++].right += gain * sample.right;
        }
    }
}

/// Returns null if the node is silent throughout the block.
AudioMixer::SharedGains AudioMixer::gains_of(std::size_t index, SampleRange block,
                                             std::map<std::size_t, SharedGains>& known) const {
    const Slot& slot = slots_[index];
    if (intersection(block, slot.node->extent).empty()) return nullptr;
    if (const auto found = known.find(index); found != known.end()) return found->second;
    const auto* envelope = std::get_if<Envelope>(&slot.node->operation);
    const std::optional<double> level = envelope != nullptr ? envelope->constant_over(block) : 1.0;
    if (level == 0.0) return nullptr;

    std::vector<SharedGains> inputs;
    for (const std::size_t input : slot.inputs) {
        if (SharedGains each = gains_of(input, block, known)) inputs.push_back(std::move(each));
    }
    if (inputs.size() == 1 && level == 1.0) return known[index] = inputs.front();

    Gains gains;
    if (slot.inputs.empty()) gains[index].assign(block.end - block.begin, 1.0);
    for (const SharedGains& input : inputs) {
        for (const auto& [voice, more] : *input) {
            const auto [sum, is_new] = gains.try_emplace(voice, more);
            if (is_new) continue;
            std::ranges::transform(sum->second, more, sum->second.begin(), combined_gain);
        }
    }
    if (envelope != nullptr) {
        for (auto& [voice, values] : gains) envelope->apply(block.begin, values);
    }
    return known[index] = gains.empty() ? nullptr : std::make_shared<const Gains>(std::move(gains));
}

}  // namespace retrofx::media
