#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "media/filter_graph.h"
#include "media/track_decoder.h"

struct SwrContext;

namespace retrofx::media {

struct StereoSample {
    float left = 0;
    float right = 0;
};

/// A file's sound as unbroken stereo at kSampleRate, with silence where the track has none.
class SoundReader {
public:
    /// `skip` is seconds after the first picture, or the first sound where there is none.
    SoundReader(const std::filesystem::path& path, double skip);

    /// The next samples, valid until the next call. Empty at the end.
    std::span<const StereoSample> next();

private:
    struct FreeResampler {
        void operator()(SwrContext* resampler) const;
    };

    bool decode();
    AvFrame next_frame();
    void keep_in_step(const AVFrame& frame);
    void adapt_resampler(const AVFrame& frame);
    void resample(const AVFrame* frame);

    double zero_seconds_;  ///< The first sample's time on the file's clock.
    TrackDecoder frames_;
    std::unique_ptr<SwrContext, FreeResampler> resampler_;
    AvFrame last_frame_;
    double decoded_seconds_ = 0;  ///< Where the last frame ended, after `zero_seconds_`.
    std::int64_t shift_ = 0;      ///< Samples of silence to insert, or if negative, to drop.
    std::vector<StereoSample> block_;
    std::span<const StereoSample> unread_;
    bool can_jump_to_start_;  ///< It is still decoding its way there.
    bool ended_ = false;
};

/// The same at another speed, with the pitch kept.
class PacedSoundReader {
public:
    PacedSoundReader(const std::filesystem::path& path, double skip, double speed);

    std::span<const StereoSample> next();

private:
    void feed();

    SoundReader reader_;
    std::optional<FilterGraph> tempo_;
    AvFrame paced_;
    std::int64_t fed_samples_ = 0;
    bool fed_all_ = false;
};

}  // namespace retrofx::media
