#include <climits>
#include <optional>
#include <tuple>

#include <fmt/core.h>

#include "media/format_sinks.h"
#include "media/muxer.h"
#include "media/sound_track.h"
#include "media/track.h"
#include "media/yuv_frames.h"

namespace retrofx::media {
namespace {

constexpr double kHighestCommonFps = 60;

constexpr const char* kX264Params =
    "8x8dct=1"             // Keeps the fastest preset in the High profile.
    ":chromaloc=1"         // Centred; FFmpeg 5.1 does not pass the siting on.
    ":cpu-independent=1";  // Its AVX-512 rate control gives bytes that vary from run to run.

/// A frame that shares the planes' memory: libav would copy one that it could not keep alive.
AvFrame share_planes(const ImagePtr& planes, Size size) {
    auto* const luma = const_cast<std::uint8_t*>(planes->row(0));
    AvFrame frame = make_frame();
    auto owner = std::make_unique<ImagePtr>(planes);
    const auto release = [](void* held, std::uint8_t*) { delete static_cast<ImagePtr*>(held); };
    frame->buf[0] = allocated(av_buffer_create(luma, planes->bytes().size(), release, owner.get(),
                                               AV_BUFFER_FLAG_READONLY));
    std::ignore = owner.release();

    frame->format = AV_PIX_FMT_YUV420P;
    frame->width = size.width;
    frame->height = size.height;
    frame->sample_aspect_ratio = {1, 1};
    frame->data[0] = luma;
    frame->data[1] = luma + size.area();
    frame->data[2] = frame->data[1] + size.width / 2;
    frame->linesize[0] = frame->linesize[1] = frame->linesize[2] = size.width;
    return frame;
}

/// Describes what to_yuv420() makes. Tags convert nothing.
void describe_video(AVCodecContext& encoder, Size size, Rational fps) {
    encoder.width = size.width;
    encoder.height = size.height;
    encoder.sample_aspect_ratio = {1, 1};
    av_reduce(&encoder.framerate.num, &encoder.framerate.den, fps.num, fps.den, INT_MAX);
    encoder.time_base = av_inv_q(encoder.framerate);
    encoder.pix_fmt = AV_PIX_FMT_YUV420P;
    encoder.color_range = AVCOL_RANGE_MPEG;
    encoder.colorspace = AVCOL_SPC_BT709;
    encoder.color_primaries = AVCOL_PRI_BT709;
    encoder.color_trc = AVCOL_TRC_IEC61966_2_1;
    encoder.chroma_sample_location = AVCHROMA_LOC_CENTER;
}

/// A file halves about every 15 steps of quality.
double crf_of(const SinkSettings& settings) {
    return settings.quality ? 18 + 0.4 * (kDefaultQuality - *settings.quality) : settings.crf;
}

std::vector<std::string> playback_warnings(const std::string& name, const SinkSettings& settings) {
    std::vector<std::string> warnings;
    if (settings.fps.value() > kHighestCommonFps) {
        warnings.push_back(fmt::format(
            "{} has {:.5g} frames a second; many players and sites take at most 60 (--fps 60)",
            quote(name), settings.fps.value()));
    }
    if (crf_of(settings) < 1) {
        warnings.push_back(
            quote(name) +
            " is lossless H.264 (crf under 1), which phones and most browsers cannot "
            "play; crf 1 plays everywhere");
    }
    return warnings;
}

class Mp4Sink final : public FrameSink {
public:
    Mp4Sink(const std::string& name, const SinkSettings& settings)
        : yuv_(settings.size),
          muxer_(name, "mp4"),
          video_(muxer_, "libx264"),
          warnings_(playback_warnings(name, settings)) {
        describe_video(video_.encoder(), yuv_.padded_size(), settings.fps);
        video_.set_option("preset", settings.speed);
        video_.set_option("crf", fmt::format("{}", crf_of(settings)));
        video_.set_option("x264-params", kX264Params);
        video_.open();
        if (!settings.sound.empty()) sound_.emplace(muxer_, settings);

        muxer_.set_option("movflags", "+faststart");
        // Edit lists count in this unit; the default, milliseconds, would round the length.
        muxer_.set_option("movie_timescale", std::to_string(kSampleRate));
        muxer_.start();
    }

    void write(const Frame& frame) override {
        const AvFrame picture = share_planes(yuv_.planes_of(frame), yuv_.padded_size());
        picture->pts = frames_++;
        video_.encode(*picture);
        if (sound_) sound_->keep_up_with(frames_);
    }

    Written finish() override {
        video_.finish();
        if (sound_) sound_->finish(frames_);
        return {yuv_.padded_size(), muxer_.finish(), sound_.has_value(), warnings_};
    }

    void commit() override { muxer_.commit(); }

private:
    YuvFrames yuv_;
    Muxer muxer_;
    Track video_;
    std::optional<SoundTrack> sound_;
    std::vector<std::string> warnings_;
    FrameIndex frames_ = 0;
};

}  // namespace

std::unique_ptr<FrameSink> open_mp4_sink(const std::string& name, const SinkSettings& settings) {
    return std::make_unique<Mp4Sink>(name, settings);
}

}  // namespace retrofx::media
