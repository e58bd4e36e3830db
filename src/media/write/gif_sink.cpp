#include <algorithm>
#include <cmath>

#include "gif/encoder.h"
#include "gif/exact_colors.h"
#include "media/av/muxer.h"
#include "media/write/formats.h"

namespace retrofx::media {
namespace {

constexpr AVRational kCentisecond{1, 100};

gif::Clip clip_of(const SinkSettings& settings) {
    gif::Clip clip{settings.size,
                   settings.fps,
                   settings.frames.count(),
                   settings.opaque,
                   settings.quality.value_or(kDefaultQuality),
                   settings.hold};
    if (!settings.timestamps.empty()) {
        clip.schedule.emplace(FrameTimes(settings.fps, settings.timestamps), settings.frames,
                              kCentisecond.den, gif::kMinDelayCs);
    }
    return clip;
}

class GifSink final : public FrameSink {
public:
    GifSink(const std::string& name, const SinkSettings& settings)
        : size_(settings.size),
          hold_cs_(std::llround(100 * settings.hold)),
          muxer_(name, "gif"),
          stream_(muxer_.add_stream()),
          encoder_(clip_of(settings), [this](const gif::Packet& packet) { mux(packet); }) {
        stream_.time_base = kCentisecond;
        stream_.codecpar->codec_type = AVMEDIA_TYPE_VIDEO;
        stream_.codecpar->codec_id = AV_CODEC_ID_GIF;
        stream_.codecpar->width = size_.width;
        stream_.codecpar->height = size_.height;
        // GIF's loop count excludes the first play. -1 omits the count, so the file plays once.
        const int repeats = settings.plays == 1 ? -1 : std::max(settings.plays - 1, 0);
        muxer_.set_option("loop", std::to_string(repeats));
        muxer_.start();
    }

    void write(const Frame& frame) override { encoder_.add(frame.rgba); }

    Written finish() override {
        encoder_.finish();
        // The muxer derives each delay from the next packet's timestamp, and the last from this
        // option.
        muxer_.set_option("final_delay", std::to_string(last_delay_cs_));
        return {.size = size_,
                .bytes = muxer_.finish(),
                .length = Length{frames_, static_cast<double>(end_cs_ - hold_cs_) / 100}};
    }

    void commit() override { muxer_.commit(); }

private:
    void mux(const gif::Packet& frame) {
        const AvPacket packet = make_packet();
        muxer_.check(av_new_packet(packet.get(), static_cast<int>(frame.bytes.size())));
        std::ranges::copy(frame.bytes, packet->data);
        packet->pts = packet->dts = frame.start_cs;
        packet->duration = last_delay_cs_ = frame.delay_cs;
        end_cs_ = frame.start_cs + frame.delay_cs;
        ++frames_;
        muxer_.write(*packet, kCentisecond, stream_);
    }

    Size size_;
    std::int64_t hold_cs_;
    Muxer muxer_;
    AVStream& stream_;
    gif::Encoder encoder_;
    std::int64_t last_delay_cs_ = 0;
    std::int64_t end_cs_ = 0;
    FrameIndex frames_ = 0;
};

std::unique_ptr<FrameSink> open_gif_sink(const std::string& name, const SinkSettings& settings) {
    return std::make_unique<GifSink>(name, settings);
}

double gif_fps(Rational fps) {
    return std::min(fps.value(), 100.0 / gif::kMinDelayCs);
}

bool has_few_colors(const Image& frame) {
    return gif::exact_colors(gif::pixels_of(frame), gif::kFewColors).has_value();
}

}  // namespace

Format gif_format() {
    return {
        .name = "gif",
        .title = "GIF",
        .extension = ".gif",
        .kind = FormatKind::AnimatedImage,
        .open = open_gif_sink,
        .has_quality = true,
        .page_use = PageUse::Always,
        .stored_fps = gif_fps,
        .codec_model = CodecModel{.bytes_per_pixel = 0.2,
                                  .area_power = 0.88,
                                  .rate_power = 0.85,
                                  .log_bytes = {-2.15, -1.95, -1.55, -0.75, 0, 0.5, 1.15, 1.15},
                                  .smears_below = 44,
                                  .points_per_grade = 22,
                                  .ticks_per_second = kCentisecond.den,
                                  .stores_exactly = has_few_colors},
        .preview = Preview::Image,
    };
}

}  // namespace retrofx::media
