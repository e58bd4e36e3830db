#include "media/audio/graph.h"

#include <algorithm>
#include <set>
#include <utility>

namespace retrofx::media {
namespace {

Audio make(AudioNode node) {
    return node.extent.empty() ? nullptr : std::make_shared<const AudioNode>(std::move(node));
}

}  // namespace

Audio play(AudioClip clip) {
    if (clip.volume.support().empty()) return nullptr;
    const SampleRange extent{to_samples(clip.start), to_samples(clip.end)};
    return make({std::move(clip), {}, extent});
}

Audio with_gain(const Audio& input, const Envelope& gain) {
    if (!input || gain.constant_over(input->extent) == 1.0) return input;
    return make({gain, {input}, intersection(input->extent, gain.support())});
}

Audio gated(const Audio& input, double from, double until) {
    const SampleIndex begin = to_samples(from);
    const SampleIndex end = to_samples(until);
    if (end <= begin) return nullptr;
    return with_gain(input, Envelope({{begin, 0}, {begin, 1}, {end, 1}, {end, 0}}));
}

Audio mixed(std::vector<Audio> inputs) {
    std::erase(inputs, nullptr);
    if (inputs.size() <= 1) return inputs.empty() ? nullptr : inputs.front();
    SampleRange extent = inputs.front()->extent;
    for (const Audio& input : inputs) {
        extent = {std::min(extent.begin, input->extent.begin),
                  std::max(extent.end, input->extent.end)};
    }
    return make({AudioNode::Mix{}, std::move(inputs), extent});
}

Audio cross_faded(const Audio& from, const Audio& to, const Envelope& share) {
    return from == to ? to : mixed({with_gain(from, share.complement()), with_gain(to, share)});
}

Audio delayed(const Audio& input, double seconds) {
    if (!input) return nullptr;
    const SampleIndex delay = to_samples(seconds);
    return make({AudioNode::Delay{delay},
                 {input},
                 {input->extent.begin + delay, input->extent.end + delay}});
}

Audio reversed(const Audio& input, double pivot_seconds) {
    if (!input) return nullptr;
    const SampleIndex pivot = to_samples(pivot_seconds);
    return make({AudioNode::Reverse{pivot},
                 {input},
                 {2 * pivot - input->extent.end, 2 * pivot - input->extent.begin}});
}

Audio wrapped(const Audio& input, double period, double margin) {
    const Audio once = gated(input, 0, period);
    return mixed({delayed(gated(once, period - margin, period), -period), once,
                  delayed(gated(once, 0, margin), period)});
}

Audio filtered(const Audio& input, SampleRange extent, FilterFactory filter) {
    return make({std::move(filter), input ? std::vector{input} : std::vector<Audio>(), extent});
}

std::vector<AudioTracks> audible_tracks(const Audio& audio) {
    std::vector<AudioTracks> heard;
    std::set<Audio> seen{nullptr};
    for (std::vector<Audio> pending{audio}; !pending.empty();) {
        const Audio node = std::move(pending.back());
        pending.pop_back();
        if (!seen.insert(node).second) continue;
        pending.insert(pending.end(), node->inputs.rbegin(), node->inputs.rend());
        const auto* clip = std::get_if<AudioClip>(&node->operation);
        if (clip != nullptr && std::ranges::count(heard, clip->tracks) == 0) {
            heard.push_back(clip->tracks);
        }
    }
    return heard;
}

}  // namespace retrofx::media
