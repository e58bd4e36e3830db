#include "media/write/video_sink.h"

#include <climits>
#include <optional>

#include <fmt/core.h>

#include "base/error.h"
#include "base/frame_times.h"
#include "media/audio/output_track.h"
#include "media/av/hardware_frames.h"
#include "media/av/muxer.h"
#include "media/color/to_av_frame.h"
#include "media/color/yuv.h"
#include "media/read/frame_scan.h"
#include "media/segments/segment.h"

namespace retrofx::media {
namespace {

void describe_video(AVCodecContext& encoder, const VideoEncoding& encoding, Rational fps) {
    encoder.width = encoding.size.width;
    encoder.height = encoding.size.height;
    encoder.pix_fmt = encoding.pixels;
    av_reduce(&encoder.framerate.num, &encoder.framerate.den, fps.num, fps.den, INT_MAX);
    encoder.time_base = av_inv_q(encoder.framerate);
    encoder.thread_count = 0;  // One for each core.
    describe_pixels(encoder, encoding.pixels);
    if (encoding.matrix != AVCOL_SPC_BT709) encoder.colorspace = encoding.matrix;
    if (is_420(encoding.pixels)) encoder.chroma_sample_location = AVCHROMA_LOC_CENTER;
}

Frame in_bt601(const Frame& frame) {
    return {.yuv420 = std::make_shared<Image>(frame.yuv420 ? to_bt601(*frame.yuv420)
                                                           : to_bt601(to_yuv420(*frame.rgba)))};
}

constexpr AVRational kMillisecond{1, 1000};

class VideoSink final : public FrameSink {
public:
    VideoSink(const std::string& name, const SinkSettings& settings, const VideoEncoding& encoding,
              const std::optional<std::string>& segment_tag)
        : muxer_(name, encoding.container),
          pixels_(encoding.pixels),
          is_bt601_(encoding.matrix != AVCOL_SPC_BT709),
          times_(settings.fps, settings.timestamps),
          is_constant_(times_.is_constant() || !encoding.has_timestamps),
          first_frame_(settings.frames.begin),
          written_{.size = encoding.size,
                   .has_audio = settings.audio != nullptr,
                   .warnings = encoding.warnings} {
        open_video(encoding, settings);
        if (written_.has_audio) {
            audio_.emplace(muxer_, settings, encoding.audio, segment_tag.has_value());
        }
        if (segment_tag) {
            muxer_.set_tag(kSegmentKey, *segment_tag);
            for (const auto& [option, value] : encoding.tag_options)
                muxer_.set_option(option, value);
        }
        muxer_.start(encoding.container_options);
    }

    void write(const Frame& frame) override {
        if (!frame.rgba || frame.rgba != converted_.lock()) {
            av_frame_ = to_av_frame(is_bt601_ ? in_bt601(frame) : frame, pixels_, written_.size);
            const AVCodecContext& encoder = video_->encoder();
            if (encoder.hw_frames_ctx != nullptr) av_frame_ = uploaded(*av_frame_, encoder, muxer_);
        }
        converted_ = frame.rgba;
        av_frame_->pts = is_constant_ ? frames_ : start_ms(frames_);
        ++frames_;
        video_->encode(*av_frame_);
        if (audio_) audio_->encode_until_frame(frames_);
    }

    Written finish() override {
        video_->finish();
        // A finished sink may wait long for its commit, and a GPU runs only a few encoders.
        video_.reset();
        if (audio_) audio_->finish(frames_);
        written_.bytes = muxer_.finish();
        if (!is_constant_)
            written_.length = Length{frames_, static_cast<double>(start_ms(frames_)) / 1000};
        return written_;
    }

    void commit() override { muxer_.commit(); }

private:
    /// Timestamps are rounded as in the whole render, so that joined segments equal it.
    std::int64_t start_ms(FrameIndex index) const {
        return times_.start_tick(first_frame_ + index, 1000) -
               times_.start_tick(first_frame_, 1000);
    }

    void use_variable_rate(AVCodecContext& encoder) {
        encoder.time_base = kMillisecond;
        // MP4 derives frame durations from decoding timestamps, so frames must not be reordered.
        encoder.max_b_frames = 0;
        video_->time_packets_with([this, index = FrameIndex{0}](std::int64_t pts) mutable {
            while (start_ms(index) <= pts) ++index;
            return start_ms(index) - pts;
        });
    }

    void open_video(const VideoEncoding& encoding, const SinkSettings& settings) {
        try {
            AVCodecContext& encoder = video_.emplace(muxer_, encoding.encoder).encoder();
            describe_video(encoder, encoding, settings.fps);
            if (!is_constant_) use_variable_rate(encoder);
            if (encoding.device != AV_HWDEVICE_TYPE_NONE) {
                take_frames_from_device(encoder, encoding.device, muxer_);
            }
            video_->fix_packets_with(encoding.fix_packet);
            video_->open(encoding.encoder_options);
            if (!is_constant_) mark_variable_rate(video_->stream());
        } catch (const WorkError&) {
            if (encoding.needs.empty()) throw;
            // libav reports a missing driver only as "Operation not permitted".
            muxer_.fail(
                fmt::format("FFmpeg's encoder {} does not start at the size {}. It needs {}; "
                            "--set output.encoder=x264 needs no GPU",
                            encoding.encoder, to_string(encoding.size), encoding.needs));
        }
    }

    Muxer muxer_;
    AVPixelFormat pixels_;
    bool is_bt601_;
    FrameTimes times_;
    bool is_constant_;
    FrameIndex first_frame_;
    std::optional<Encoder> video_;
    std::optional<AudioOutputTrack> audio_;
    Written written_;
    std::weak_ptr<const Image> converted_;
    AvFrame av_frame_;
    FrameIndex frames_ = 0;
};

}  // namespace

std::unique_ptr<FrameSink> open_video_sink(const Output& output, const SinkSettings& settings,
                                           const std::optional<std::string>& segment_tag) {
    return std::make_unique<VideoSink>(output.name, settings, encoding_of(output, settings),
                                       segment_tag);
}

}  // namespace retrofx::media
