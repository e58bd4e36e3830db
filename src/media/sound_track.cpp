#include "media/sound_track.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace retrofx::media {
namespace {

/// For PCM, which has no block size of its own.
constexpr int kPlainBlockSamples = 1024;

std::int64_t sample_at(FrameIndex frame, Rational fps) {
    return av_rescale(frame, kSampleRate * fps.den, fps.num);
}

/// 24 bits, at the top of 32.
std::int32_t to_whole(float sample) {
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

SoundTrack::SoundTrack(Muxer& muxer, const SinkSettings& settings, const SoundCodec& codec)
    : fps_(settings.fps),
      first_frame_(settings.frames.begin),
      mixer_(settings.sound, sample_at(first_frame_, fps_)),
      track_(muxer, codec.encoder) {
    AVCodecContext& encoder = track_.encoder();
    encoder.sample_fmt = codec.samples;
    encoder.sample_rate = kSampleRate;
    encoder.time_base = {1, kSampleRate};
    encoder.bit_rate = std::int64_t{1000} * codec.kbps;
    if (codec.samples == AV_SAMPLE_FMT_S32) encoder.bits_per_raw_sample = 24;
    av_channel_layout_default(&encoder.ch_layout, 2);
    track_.open();
    if (codec.counts_lead_in) first_time_ = encoder.initial_padding;
}

void SoundTrack::keep_up_with(FrameIndex frames) {
    const int own_block = track_.encoder().frame_size;
    const int block = own_block > 0 ? own_block : kPlainBlockSamples;
    while (encoded_samples_ + block <= samples_under(frames)) encode(block);
}

void SoundTrack::finish(FrameIndex frames) {
    keep_up_with(frames);
    const auto rest = static_cast<int>(samples_under(frames) - encoded_samples_);
    if (rest > 0) encode(rest);
    track_.finish();
}

std::int64_t SoundTrack::samples_under(FrameIndex frames) const {
    return sample_at(first_frame_ + frames, fps_) - sample_at(first_frame_, fps_);
}

void SoundTrack::encode(int samples) {
    const AvFrame block = make_frame();
    block->format = track_.encoder().sample_fmt;
    block->sample_rate = kSampleRate;
    block->nb_samples = samples;
    block->pts = first_time_ + encoded_samples_;
    av_channel_layout_default(&block->ch_layout, 2);
    if (av_frame_get_buffer(block.get(), 0) < 0) throw std::bad_alloc();

    std::vector<float> left(samples);
    std::vector<float> right(samples);
    mixer_.read(left, right);
    if (block->format == AV_SAMPLE_FMT_FLTP) {
        std::ranges::copy(left, reinterpret_cast<float*>(block->data[0]));
        std::ranges::copy(right, reinterpret_cast<float*>(block->data[1]));
    } else if (block->format == AV_SAMPLE_FMT_FLT) {
        interleave(left, right, *block, [](float sample) { return sample; });
    } else {
        interleave(left, right, *block, to_whole);
    }
    track_.encode(*block);
    encoded_samples_ += samples;
}

}  // namespace retrofx::media
