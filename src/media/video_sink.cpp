#include "media/video_sink.h"

#include <climits>
#include <optional>

#include "media/muxer.h"
#include "media/part.h"
#include "media/sound_track.h"
#include "media/to_av_frame.h"

namespace retrofx::media {
namespace {

void describe_video(AVCodecContext& encoder, const VideoFormat& format, Rational fps) {
    encoder.width = format.size.width;
    encoder.height = format.size.height;
    encoder.pix_fmt = format.pixels;
    av_reduce(&encoder.framerate.num, &encoder.framerate.den, fps.num, fps.den, INT_MAX);
    encoder.time_base = av_inv_q(encoder.framerate);
    encoder.thread_count = 0;  // One for each core.
    describe_pixels(encoder, format.pixels);
    if (is_420(format.pixels)) encoder.chroma_sample_location = AVCHROMA_LOC_CENTER;
}

class VideoSink final : public FrameSink {
public:
    VideoSink(const std::string& name, const SinkSettings& settings, const VideoFormat& format,
              const std::optional<std::string>& part_tag)
        : muxer_(name, format.container),
          video_(muxer_, format.encoder),
          written_{.size = format.size,
                   .has_sound = !settings.sound.empty(),
                   .warnings = format.warnings} {
        describe_video(video_.encoder(), format, settings.fps);
        video_.mend_packets_with(format.mend_packet);
        video_.open(format.encoder_options);
        if (written_.has_sound) {
            sound_.emplace(muxer_, settings, format.sound, part_tag.has_value());
        }
        if (part_tag) {
            muxer_.set_tag(kPartKey, *part_tag);
            for (const auto& [option, value] : format.tag_options) muxer_.set_option(option, value);
        }
        muxer_.start(format.container_options);
    }

    void write(const Frame& frame) override {
        if (!frame.rgba || frame.rgba != converted_.lock()) {
            picture_ = to_av_frame(frame, video_.encoder().pix_fmt, written_.size);
        }
        converted_ = frame.rgba;
        picture_->pts = frames_++;
        video_.encode(*picture_);
        if (sound_) sound_->keep_up_with(frames_);
    }

    Written finish() override {
        video_.finish();
        if (sound_) sound_->finish(frames_);
        written_.bytes = muxer_.finish();
        return written_;
    }

    void commit() override { muxer_.commit(); }

private:
    Muxer muxer_;
    Track video_;
    std::optional<SoundTrack> sound_;
    Written written_;
    std::weak_ptr<const Image> converted_;
    AvFrame picture_;
    FrameIndex frames_ = 0;
};

}  // namespace

std::unique_ptr<FrameSink> open_video_sink(const Output& output, const SinkSettings& settings,
                                           const std::optional<std::string>& part_tag) {
    return std::make_unique<VideoSink>(output.name, settings, video_format(output, settings),
                                       part_tag);
}

}  // namespace retrofx::media
