#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "media/audio/samples.h"
#include "media/av/decoder.h"

struct SwrContext;

namespace retrofx::media {

/// Reads one audio track as continuous stereo at kSampleRate, filling gaps with silence.
class AudioReader {
public:
    /// `track` counts from 1; without one it reads the default track. `skip` is seconds after the
    /// first video frame, or after the first sample where there is no video.
    AudioReader(const std::filesystem::path& path, std::optional<int> track, double skip);

    /// Adds the next samples to `sum`. Past the track's end it adds nothing.
    void add_to(std::span<StereoSample> sum);

private:
    struct FreeResampler {
        void operator()(SwrContext* resampler) const;
    };

    /// Returns at most `limit` samples, valid until the next call, or none at the end.
    std::span<const StereoSample> next(std::int64_t limit);
    bool decode();
    AvFrame next_frame();
    void sync_to_timestamp(const AVFrame& frame);
    void adapt_resampler(const AVFrame& frame);
    void resample(const AVFrame* frame);

    double zero_seconds_;  ///< The file timestamp of the first output sample.
    Decoder frames_;
    std::unique_ptr<SwrContext, FreeResampler> resampler_;
    AvFrame last_frame_;
    double decoded_seconds_ = 0;  ///< The last frame's end, relative to `zero_seconds_`.
    std::int64_t shift_ = 0;      ///< Samples of silence to insert, or if negative, to drop.
    std::vector<StereoSample> block_;
    std::span<const StereoSample> unread_;
    bool can_jump_to_start_;  ///< True while still decoding the skipped audio.
    bool ended_ = false;
};

}  // namespace retrofx::media
