#include "media/audio/voice.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "media/audio/mixer.h"
#include "media/audio/reader.h"
#include "media/audio/time_stretcher.h"

namespace retrofx::media {
namespace {

/// The sum of a file's used tracks.
class TrackSum {
public:
    TrackSum(const AudioTracks& tracks, double skip) {
        if (tracks.used.empty()) readers_.emplace_back(tracks.path, std::nullopt, skip);
        for (const int number : tracks.used) readers_.emplace_back(tracks.path, number, skip);
    }

    void read(std::span<StereoSample> out) {
        std::ranges::fill(out, StereoSample{});
        for (AudioReader& reader : readers_) reader.add_to(out);
    }

private:
    std::deque<AudioReader> readers_;
};

/// Reads and drops `count` samples, which advances a stream's state.
template <typename Read>
void discard(SampleIndex count, Read read) {
    constexpr SampleIndex kMaxDiscarded = 4096;
    for (; count > 0; count -= kMaxDiscarded) {
        std::vector<StereoSample> unheard(std::min(count, kMaxDiscarded));
        read(unheard);
    }
}

class ClipVoice final : public Voice {
public:
    ClipVoice(const AudioClip& clip, Seeking seeking)
        : clip_(clip), seeking_(seeking), position_(to_samples(clip.start)) {}

    void read(SampleIndex first, std::span<StereoSample> out) override {
        if (!file_) open(seeking_ == Seeking::Fast ? first : position_);
        discard(first - position_, std::bind_front(&ClipVoice::read_next, this));
        read_next(out);
        std::vector<double> gains(out.size(), 1);
        clip_.volume.apply(first, gains);
        for (auto gain = gains.begin(); StereoSample & sample : out) {
            sample = sample * static_cast<float>(*gain++);
        }
    }

private:
    void open(SampleIndex first) {
        const double played = static_cast<double>(first - position_) / kSampleRate;
        position_ = first;
        file_.emplace(clip_.tracks, clip_.skip + clip_.speed.source_seconds(played));
        if (clip_.speed.constant_speed() == 1.0) return;
        stretcher_.emplace([this](std::span<StereoSample> out) { file_->read(out); },
                           clip_.speed.from(played));
    }

    void read_next(std::span<StereoSample> out) {
        if (stretcher_) {
            stretcher_->read(out);
        } else if (file_) {
            file_->read(out);
        }
        position_ += std::ssize(out);
    }

    const AudioClip& clip_;
    Seeking seeking_;
    SampleIndex position_;
    std::optional<TrackSum> file_;
    std::optional<TimeStretcher> stretcher_;
};

class FilterVoice final : public Voice {
public:
    FilterVoice(const AudioNode& node, const FilterFactory& factory, Seeking seeking)
        : input_(node.inputs.empty() ? nullptr : node.inputs.front(), seeking),
          filter_(factory.open()),
          latency_(factory.latency),
          can_skip_(seeking == Seeking::Fast),
          position_(node.extent.begin - 2 * latency_) {}

    void read(SampleIndex first, std::span<StereoSample> out) override {
        constexpr SampleIndex kPreRoll = kSampleRate;
        if (std::exchange(can_skip_, false)) position_ = std::max(position_, first - kPreRoll);
        discard(first - position_, std::bind_front(&FilterVoice::read_next, this));
        read_next(out);
    }

private:
    void read_next(std::span<StereoSample> out) {
        input_.read(position_ + latency_, out);
        filter_->process(position_, out);
        position_ += std::ssize(out);
    }

    AudioMixer input_;
    std::unique_ptr<AudioFilter> filter_;
    SampleIndex latency_;
    bool can_skip_;
    SampleIndex position_;
};

class DelayVoice final : public Voice {
public:
    DelayVoice(const Audio& input, SampleIndex delay, Seeking seeking)
        : input_(input, seeking), delay_(delay) {}

    void read(SampleIndex first, std::span<StereoSample> out) override {
        input_.read(first - delay_, out);
    }

private:
    AudioMixer input_;
    SampleIndex delay_;
};

/// Mixes its input forwards, a block at a time, and plays each block backwards. Block boundaries
/// are fixed, so a segment gets the same samples as the whole render.
class ReverseVoice final : public Voice {
public:
    ReverseVoice(const AudioNode& node, SampleIndex pivot) : node_(node), pivot_(pivot) {}

    void read(SampleIndex first, std::span<StereoSample> out) override {
        for (SampleIndex time = first; StereoSample & sample : out) {
            if (block_.empty() || time >= block_end_) load_block_at(time);
            sample = block_[block_end_ - 1 - time++];
        }
    }

private:
    static constexpr SampleIndex kBlockSamples = SampleIndex{20} * kSampleRate;

    void load_block_at(SampleIndex time) {
        const SampleIndex begin = time - (time - node_.extent.begin) % kBlockSamples;
        block_end_ = std::min(begin + kBlockSamples, node_.extent.end);
        block_.resize(block_end_ - begin);
        AudioMixer(node_.inputs.front(), Seeking::Fast).read(2 * pivot_ - block_end_, block_);
    }

    const AudioNode& node_;
    SampleIndex pivot_;
    std::vector<StereoSample> block_;
    SampleIndex block_end_ = 0;
};

}  // namespace

std::unique_ptr<Voice> open_voice(const AudioNode& node, Seeking seeking) {
    if (const auto* delay = std::get_if<AudioNode::Delay>(&node.operation)) {
        return std::make_unique<DelayVoice>(node.inputs.front(), delay->samples, seeking);
    }
    if (const auto* reverse = std::get_if<AudioNode::Reverse>(&node.operation)) {
        return std::make_unique<ReverseVoice>(node, reverse->pivot);
    }
    if (const auto* factory = std::get_if<FilterFactory>(&node.operation)) {
        return std::make_unique<FilterVoice>(node, *factory, seeking);
    }
    return std::make_unique<ClipVoice>(std::get<AudioClip>(node.operation), seeking);
}

}  // namespace retrofx::media
