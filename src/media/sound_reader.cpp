#include "media/sound_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>
#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "media/sound_mixer.h"
#include "media/track_facts.h"

extern "C" {
#include <libswresample/swresample.h>
}

namespace retrofx::media {
namespace {

/// Counting samples from the start is exact, where a timestamp may be rounded to a millisecond.
/// So only a long way is jumped.
constexpr double kFarSeconds = 30;
constexpr double kWarmUpSeconds = 1;
constexpr double kShortWarmUpSeconds = 0.1;

/// The resampler's memory grows with the distance from its own rate.
constexpr int kLeastSampleRate = 1000;
constexpr int kMostSampleRate = 768'000;

/// Timestamps that differ from the count of samples by less are taken to be jitter.
constexpr double kJitterSeconds = 0.025;

double start_seconds_of(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    return start_seconds(demuxer);
}

void check_sample_rate(const InputFile& file, int rate) {
    if (rate >= kLeastSampleRate && rate <= kMostSampleRate) return;
    refuse(file, fmt::format("its sound's rate of {} Hz is outside the limits of {} to {}", rate,
                             kLeastSampleRate, kMostSampleRate));
}

/// One atempo sounds right from half to double speed.
std::string tempo_filters(double speed) {
    const int stages = static_cast<int>(std::ceil(std::abs(std::log2(speed))));
    std::string filters =
        fmt::format("abuffer=sample_rate={0}:time_base=1/{0}:sample_fmt=flt:channel_layout=stereo,",
                    kSampleRate);
    for (int i = 0; i < stages; ++i) {
        filters += fmt::format("atempo={},", std::clamp(std::pow(speed, 1.0 / stages), 0.5, 2.0));
    }
    return filters + "abuffersink";
}

}  // namespace

double sound_seconds(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    if (demuxer.sound() == nullptr) refuse(demuxer.file(), "it has no sound");
    // Another demuxer finds the start, since reading the picture passes over the sound.
    const double seconds = end_seconds(demuxer, demuxer.sound()->index) - start_seconds_of(path);
    check_length(demuxer.file(), seconds);
    return std::max(0.0, seconds);
}

void SoundReader::FreeResampler::operator()(SwrContext* resampler) const {
    swr_free(&resampler);
}

SoundReader::SoundReader(const std::filesystem::path& path, double skip)
    : zero_seconds_(start_seconds_of(path) + skip),
      frames_(path, AVMEDIA_TYPE_AUDIO),
      can_jump_to_start_(skip > kShortWarmUpSeconds) {
    if (skip > kFarSeconds) frames_.seek(zero_seconds_ - kWarmUpSeconds);
}

std::span<const StereoSample> SoundReader::next() {
    static constexpr std::array<StereoSample, 1024> kSilence{};
    while (true) {
        if (shift_ > 0) {
            const std::int64_t count = std::min<std::int64_t>(shift_, kSilence.size());
            shift_ -= count;
            return std::span(kSilence).first(count);
        }
        const std::int64_t dropped = std::min<std::int64_t>(-shift_, std::ssize(unread_));
        shift_ += dropped;
        const auto samples = std::exchange(unread_, {}).subspan(dropped);
        if (!samples.empty() || !decode()) return samples;
    }
}

bool SoundReader::decode() {
    if (ended_) return false;
    AvFrame frame = next_frame();
    ended_ = !frame;
    if (frame) {
        keep_in_step(*frame);
        adapt_resampler(*frame);
    }
    if (resampler_) resample(frame.get());
    last_frame_ = std::move(frame);
    return true;
}

AvFrame SoundReader::next_frame() {
    if (last_frame_ && decoded_seconds_ > -kShortWarmUpSeconds) can_jump_to_start_ = false;
    try {
        return frames_.next();
    } catch (const InputError&) {
        // Damage before the part that is heard does not matter.
        if (!std::exchange(can_jump_to_start_, false)) throw;
    }
    frames_.seek(zero_seconds_ - kShortWarmUpSeconds);
    last_frame_.reset();
    decoded_seconds_ = 0;
    shift_ = 0;
    return frames_.next();
}

void SoundReader::keep_in_step(const AVFrame& frame) {
    check_sample_rate(frames_.demuxer().file(), frame.sample_rate);
    const bool is_stamped = frame.best_effort_timestamp != AV_NOPTS_VALUE;
    const double stamp = is_stamped ? to_seconds(frame.best_effort_timestamp, frames_.stream()) : 0;
    const double late = std::clamp(stamp - zero_seconds_ - decoded_seconds_, -2 * limits::kSeconds,
                                   2 * limits::kSeconds);
    if (!last_frame_ || (is_stamped && std::abs(late) > kJitterSeconds)) {
        shift_ += std::llround(late * kSampleRate);
        decoded_seconds_ += late;
    }
    decoded_seconds_ += static_cast<double>(frame.nb_samples) / frame.sample_rate;
}

void SoundReader::adapt_resampler(const AVFrame& frame) {
    if (last_frame_ && last_frame_->sample_rate == frame.sample_rate &&
        last_frame_->format == frame.format &&
        av_channel_layout_compare(&last_frame_->ch_layout, &frame.ch_layout) == 0) {
        return;
    }
    AVChannelLayout stereo{};
    av_channel_layout_default(&stereo, 2);
    AVChannelLayout layout = frame.ch_layout;
    if (layout.order != AV_CHANNEL_ORDER_NATIVE || layout.nb_channels <= 2) {
        av_channel_layout_default(&layout, frame.ch_layout.nb_channels);
    }
    SwrContext* resampler = nullptr;
    swr_alloc_set_opts2(&resampler, &stereo, AV_SAMPLE_FMT_FLT, kSampleRate, &layout,
                        static_cast<AVSampleFormat>(frame.format), frame.sample_rate, 0, nullptr);
    resampler_.reset(allocated(resampler));
    // Players send mono to both sides at full level; swresample would take off 3 dB.
    if (layout.nb_channels == 1) {
        av_opt_set_double(resampler, "rematrix_volume", std::numbers::sqrt2, 0);
    }
    if (swr_init(resampler) < 0) {
        refuse(
            frames_.demuxer().file(),
            fmt::format("its {} channels of sound cannot be mixed to stereo", layout.nb_channels));
    }
}

void SoundReader::resample(const AVFrame* frame) {
    const int count = frame != nullptr ? frame->nb_samples : 0;
    const auto** in =
        frame != nullptr ? const_cast<const std::uint8_t**>(frame->extended_data) : nullptr;
    const int room = std::max(swr_get_out_samples(resampler_.get(), count), 1);
    block_.resize(room);
    auto* out = reinterpret_cast<std::uint8_t*>(block_.data());
    const int made = swr_convert(resampler_.get(), &out, room, in, count);
    if (made < 0) throw WorkError("cannot resample sound: " + av_message(made));
    unread_ = std::span(block_).first(made);
}

PacedSoundReader::PacedSoundReader(const std::filesystem::path& path, double skip, double speed)
    : reader_(path, skip) {
    expect(speed > 0, "sound that plays forwards");
    if (speed != 1) tempo_.emplace(tempo_filters(speed));
}

std::span<const StereoSample> PacedSoundReader::next() {
    if (!tempo_) return reader_.next();
    for (paced_ = tempo_->pull(); !paced_; paced_ = tempo_->pull()) {
        if (fed_all_) return {};
        feed();
    }
    return {reinterpret_cast<const StereoSample*>(paced_->data[0]),
            static_cast<std::size_t>(paced_->nb_samples)};
}

void PacedSoundReader::feed() {
    const auto samples = reader_.next();
    fed_all_ = samples.empty();
    if (fed_all_) {
        tempo_->push(nullptr);
        return;
    }
    const AvFrame frame = make_frame();
    frame->format = AV_SAMPLE_FMT_FLT;
    frame->sample_rate = kSampleRate;
    frame->nb_samples = static_cast<int>(samples.size());
    frame->pts = fed_samples_;
    av_channel_layout_default(&frame->ch_layout, 2);
    if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
    std::memcpy(frame->data[0], samples.data(), samples.size_bytes());
    tempo_->push(frame.get());
    fed_samples_ += frame->nb_samples;
}

}  // namespace retrofx::media
