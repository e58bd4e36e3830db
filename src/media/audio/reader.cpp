#include "media/audio/reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "media/read/track_info.h"

extern "C" {
#include <libswresample/swresample.h>
}

namespace retrofx::media {
namespace {

/// The reader seeks only when it skips more than this. Counting samples from the start is exact,
/// whereas a timestamp may be rounded to a millisecond.
constexpr double kSeekThresholdSeconds = 30;
constexpr double kWarmUpSeconds = 1;
constexpr double kShortWarmUpSeconds = 0.1;

/// The resampler's memory grows with the ratio between its input and output rates.
constexpr int kMinSampleRate = 1000;
constexpr int kMaxSampleRate = 768'000;

/// A smaller difference between a timestamp and the sample count is ignored as jitter.
constexpr double kJitterSeconds = 0.025;

double start_seconds_of(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    return start_seconds(demuxer);
}

void check_sample_rate(const InputFile& file, int rate) {
    if (rate >= kMinSampleRate && rate <= kMaxSampleRate) return;
    refuse(file, fmt::format("its audio sample rate of {} Hz is outside the limits of {} to {}",
                             rate, kMinSampleRate, kMaxSampleRate));
}

/// Clamps a sample so that sums stay finite. A floating-point file can hold any value.
float sanitised(float sample) {
    constexpr float kMaxLevel = 1e5;
    return std::isfinite(sample) ? std::clamp(sample, -kMaxLevel, kMaxLevel) : 0;
}

}  // namespace

void AudioReader::FreeResampler::operator()(SwrContext* resampler) const {
    swr_free(&resampler);
}

AudioReader::AudioReader(const std::filesystem::path& path, std::optional<int> track, double skip)
    : zero_seconds_(start_seconds_of(path) + skip),
      frames_(path, AVMEDIA_TYPE_AUDIO, track),
      can_jump_to_start_(skip > kShortWarmUpSeconds) {
    if (skip > kSeekThresholdSeconds) frames_.seek(zero_seconds_ - kWarmUpSeconds);
}

void AudioReader::add_to(std::span<StereoSample> sum) {
    while (!sum.empty()) {
        const auto samples = next(std::ssize(sum));
        if (samples.empty()) return;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            sum[i].left += sanitised(samples[i].left);
            sum[i].right += sanitised(samples[i].right);
        }
        sum = sum.subspan(samples.size());
    }
}

std::span<const StereoSample> AudioReader::next(std::int64_t limit) {
    static constexpr std::array<StereoSample, 1024> kSilence{};
    while (true) {
        if (shift_ > 0) {
            const auto count = std::min<std::int64_t>({shift_, std::ssize(kSilence), limit});
            shift_ -= count;
            return std::span(kSilence).first(count);
        }
        const std::int64_t dropped = std::min<std::int64_t>(-shift_, std::ssize(unread_));
        shift_ += dropped;
        const auto samples =
            unread_.subspan(dropped, std::min<std::int64_t>(limit, std::ssize(unread_) - dropped));
        unread_ = unread_.subspan(dropped + samples.size());
        if (!samples.empty() || !decode()) return samples;
    }
}

bool AudioReader::decode() {
    if (ended_) return false;
    AvFrame frame = next_frame();
    ended_ = !frame;
    if (frame) {
        sync_to_timestamp(*frame);
        adapt_resampler(*frame);
    }
    if (resampler_) resample(frame.get());
    last_frame_ = std::move(frame);
    return true;
}

AvFrame AudioReader::next_frame() {
    if (last_frame_ && decoded_seconds_ > -kShortWarmUpSeconds) can_jump_to_start_ = false;
    try {
        return frames_.next();
    } catch (const InputError&) {
        // Seek past damage that lies before the audible range.
        if (!std::exchange(can_jump_to_start_, false)) throw;
    }
    frames_.seek(zero_seconds_ - kShortWarmUpSeconds);
    last_frame_.reset();
    decoded_seconds_ = 0;
    shift_ = 0;
    return frames_.next();
}

void AudioReader::sync_to_timestamp(const AVFrame& frame) {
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

void AudioReader::adapt_resampler(const AVFrame& frame) {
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
    // Players send mono to both channels at full level; swresample would attenuate it by 3 dB.
    if (layout.nb_channels == 1) {
        av_opt_set_double(resampler, "rematrix_volume", std::numbers::sqrt2, 0);
    }
    if (swr_init(resampler) < 0) {
        refuse(frames_.demuxer().file(),
               fmt::format("its {} audio channels cannot be mixed to stereo", layout.nb_channels));
    }
}

void AudioReader::resample(const AVFrame* frame) {
    const int count = frame != nullptr ? frame->nb_samples : 0;
    const auto** in =
        frame != nullptr ? const_cast<const std::uint8_t**>(frame->extended_data) : nullptr;
    const int capacity = std::max(swr_get_out_samples(resampler_.get(), count), 1);
    block_.resize(capacity);
    auto* out = reinterpret_cast<std::uint8_t*>(block_.data());
    const int made = swr_convert(resampler_.get(), &out, capacity, in, count);
    if (made < 0) throw WorkError("cannot resample audio: " + av_message(made));
    unread_ = std::span(block_).first(made);
}

}  // namespace retrofx::media
