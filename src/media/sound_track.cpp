#include "media/sound_track.h"

#include <span>

namespace retrofx::media {
namespace {

constexpr int kDefaultKbps = 192;

std::int64_t sample_at(FrameIndex frame, Rational fps) {
    return av_rescale(frame, kSampleRate * fps.den, fps.num);
}

}  // namespace

SoundTrack::SoundTrack(Muxer& muxer, const SinkSettings& settings)
    : fps_(settings.fps),
      first_frame_(settings.frames.begin),
      mixer_(settings.sound, sample_at(first_frame_, fps_)),
      track_(muxer, "aac") {
    AVCodecContext& encoder = track_.encoder();
    encoder.sample_fmt = AV_SAMPLE_FMT_FLTP;
    encoder.sample_rate = kSampleRate;
    encoder.time_base = {1, kSampleRate};
    encoder.bit_rate = std::int64_t{1000} * settings.sound_kbps.value_or(kDefaultKbps);
    av_channel_layout_default(&encoder.ch_layout, 2);
    track_.open();
}

void SoundTrack::keep_up_with(FrameIndex frames) {
    const int block = track_.encoder().frame_size;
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
    block->format = AV_SAMPLE_FMT_FLTP;
    block->sample_rate = kSampleRate;
    block->nb_samples = samples;
    block->pts = encoded_samples_;
    av_channel_layout_default(&block->ch_layout, 2);
    if (av_frame_get_buffer(block.get(), 0) < 0) throw std::bad_alloc();

    const auto channel = [&](int index) {
        return std::span(reinterpret_cast<float*>(block->data[index]), samples);
    };
    mixer_.read(channel(0), channel(1));
    track_.encode(*block);
    encoded_samples_ += samples;
}

}  // namespace retrofx::media
