#include "media/audio/voice.h"

#include <algorithm>
#include <deque>
#include <optional>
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

class ClipVoice final : public Voice {
public:
    ClipVoice(const AudioClip& clip, Seeking seeking)
        : clip_(clip), seeking_(seeking), position_(to_samples(clip.start)) {}

    void read(SampleIndex first, std::span<StereoSample> out) override {
        if (!file_) open(seeking_ == Seeking::Fast ? first : position_);
        while (position_ < first) {
            constexpr SampleIndex kMaxDiscarded = 4096;
            std::vector<StereoSample> unheard(std::min(first - position_, kMaxDiscarded));
            read_next(unheard);
        }
        read_next(out);
        const auto volume = static_cast<float>(clip_.volume);
        for (StereoSample& sample : out) sample = {volume * sample.left, volume * sample.right};
    }

private:
    void open(SampleIndex first) {
        const double played = static_cast<double>(first - position_) / kSampleRate;
        position_ = first;
        file_.emplace(clip_.tracks, clip_.skip + played * clip_.speed);
        if (clip_.speed == 1) return;
        stretcher_.emplace([this](std::span<StereoSample> out) { file_->read(out); }, clip_.speed);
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
    return std::make_unique<ClipVoice>(std::get<AudioClip>(node.operation), seeking);
}

}  // namespace retrofx::media
