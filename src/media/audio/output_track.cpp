#include "media/audio/output_track.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace retrofx::media {
namespace {

/// The block size for PCM, whose encoder does not set one.
constexpr int kPcmBlockSamples = 1024;

/// Encoder pre-roll, about 20 s. An encoder's output depends on its earlier input, and AAC takes 10
/// s to converge on a pure tone.
constexpr int kPreRollBlocks = 1000;

/// Blocks encoded past the segment's end. This exceeds any encoder's look-ahead.
constexpr int kPostRollBlocks = 4;

/// Converts to a 24-bit sample, left-justified in 32 bits.
std::int32_t to_int24(float sample) {
    constexpr float kFullScale = 1 << 23;
    return static_cast<std::int32_t>(std::lround(std::min(sample * kFullScale, kFullScale - 1))) *
           256;
}

template <typename Convert>
void interleave(std::span<const float> left, std::span<const float> right, AVFrame& block,
                Convert convert) {
    auto* out = reinterpret_cast<decltype(convert(0.0F))*>(block.data[0]);
    for (std::size_t i = 0; i < left.size(); ++i) {
        *out++ = convert(left[i]);
        *out++ = convert(right[i]);
    }
}

}  // namespace

AudioOutputTrack::AudioOutputTrack(Muxer& muxer, const SinkSettings& settings,
                                   const AudioCodec& codec, bool is_joinable)
    : fps_(settings.fps),
      first_frame_(settings.frames.begin),
      track_(muxer, codec.encoder),
      next_sample_(sample_at(first_frame_, fps_)) {
    open_audio(track_, codec);
    if (codec.counts_lead_in) next_time_ = track_.encoder().initial_padding;
    if (is_joinable && !codec.is_lossless()) align_with_full_render(settings, codec);
    renderer_.emplace(settings.audio, next_sample_);
}

void AudioOutputTrack::align_with_full_render(const SinkSettings& settings,
                                              const AudioCodec& codec) {
    const AudioPackets kept(track_.encoder(), codec, settings.frames, fps_);
    const std::int64_t first = std::max<std::int64_t>(kept.begin() - kPreRollBlocks, 0);
    const int block = track_.encoder().frame_size;
    next_sample_ = first * block;
    end_sample_ =
        std::min((kept.end() + kPostRollBlocks) * block, sample_at(settings.whole_count, fps_));

    kept.state_lead_in(*track_.stream().codecpar);
    track_.filter_packets_with([kept, next = first](AVPacket& packet) mutable {
        const std::int64_t number = next++;
        if (number < kept.begin() || number >= kept.end()) return false;
        kept.place(packet, number);
        return true;
    });
}

void AudioOutputTrack::encode_until_frame(FrameIndex frames) {
    encode_blocks_before(sample_at(first_frame_ + frames, fps_));
}

void AudioOutputTrack::finish(FrameIndex frames) {
    const std::int64_t end = end_sample_.value_or(sample_at(first_frame_ + frames, fps_));
    encode_blocks_before(end);
    if (end > next_sample_) encode(static_cast<int>(end - next_sample_));
    track_.finish();
}

void AudioOutputTrack::encode_blocks_before(std::int64_t sample) {
    const int own_block = track_.encoder().frame_size;
    const int block = own_block > 0 ? own_block : kPcmBlockSamples;
    while (next_sample_ + block <= sample) encode(block);
}

void AudioOutputTrack::encode(int samples) {
    const AvFrame block = make_frame();
    block->format = track_.encoder().sample_fmt;
    block->sample_rate = kSampleRate;
    block->nb_samples = samples;
    block->pts = next_time_;
    av_channel_layout_default(&block->ch_layout, 2);
    if (av_frame_get_buffer(block.get(), 0) < 0) throw std::bad_alloc();

    std::vector<float> left(samples);
    std::vector<float> right(samples);
    renderer_->read(left, right);
    if (block->format == AV_SAMPLE_FMT_FLTP) {
        std::ranges::copy(left, reinterpret_cast<float*>(block->data[0]));
        std::ranges::copy(right, reinterpret_cast<float*>(block->data[1]));
    } else if (block->format == AV_SAMPLE_FMT_FLT) {
        interleave(left, right, *block, [](float sample) { return sample; });
    } else {
        interleave(left, right, *block, to_int24);
    }
    track_.encode(*block);
    next_sample_ += samples;
    next_time_ += samples;
}

}  // namespace retrofx::media
