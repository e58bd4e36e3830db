#include "media/integrity/discontinuities.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "base/interrupt.h"

namespace retrofx::media {
namespace {

/// A larger file is scanned in full only if sampling it shows a timestamp jump.
constexpr std::int64_t kSmallFileBytes = std::int64_t{16} << 20U;
constexpr int kSamples = 64;

bool read_timed(AVFormatContext& format, const AVStream& stream, AVPacket& packet) {
    while (true) {
        stop_if_interrupted();
        av_packet_unref(&packet);
        if (av_read_frame(&format, &packet) < 0) return false;
        const bool is_timed = packet.pts != AV_NOPTS_VALUE && packet.dts != AV_NOPTS_VALUE;
        if (packet.stream_index == stream.index && is_timed) return true;
    }
}

/// libav treats a large backward step as timestamp wraparound, and reports many hours forward.
bool is_jump(std::int64_t from_ticks, std::int64_t to_ticks) {
    constexpr std::int64_t kHourTicks = std::int64_t{3600} * 90'000;
    return to_ticks < from_ticks || to_ticks - from_ticks > kHourTicks;
}

bool samples_show_jump(AVFormatContext& format, const AVStream& video) {
    const AvPacket packet = make_packet();
    const std::int64_t step = avio_size(format.pb) / kSamples;
    std::optional<std::int64_t> last_ticks;
    for (int i = 0; i < kSamples; ++i) {
        av_seek_frame(&format, video.index, i * step, AVSEEK_FLAG_BYTE);
        if (!read_timed(format, video, *packet)) break;
        if (last_ticks && is_jump(*last_ticks, packet->dts)) return true;
        last_ticks = packet->dts;
    }
    return false;
}

}  // namespace

Discontinuities::Discontinuities(AVFormatContext& format, const AVStream& video) {
    if (avio_size(format.pb) > kSmallFileBytes) {
        if (!samples_show_jump(format, video)) return;
        av_seek_frame(&format, video.index, 0, AVSEEK_FLAG_BYTE);
    }
    const AvPacket packet = make_packet();
    std::optional<std::int64_t> last_ticks;
    std::int64_t last_offset = 0;
    std::int64_t end_ticks = 0;
    std::int64_t shift = 0;
    while (read_timed(format, video, *packet)) {
        const bool is_key = (packet->flags & AV_PKT_FLAG_KEY) != 0;
        if (last_ticks && is_key && is_jump(*last_ticks, packet->dts)) {
            shift = end_ticks - packet->pts;
            splices_.push_back({last_offset, packet->pos, end_ticks, shift});
        }
        const std::int64_t ends = packet->pts + shift + packet->duration;
        end_ticks = last_ticks ? std::max(end_ticks, ends) : ends;
        last_ticks = packet->dts;
        last_offset = std::max(last_offset, packet->pos);
    }
}

bool Discontinuities::is_past(const Splice& splice, const AVPacket& packet) const {
    if (packet.pos <= splice.last_offset || packet.pts == AV_NOPTS_VALUE) return false;
    if (packet.pos >= splice.first_offset) return true;
    // Audio between the two video packets belongs to the next stream once its own timestamps jump.
    // If it has no earlier timestamp, it belongs to the stream that puts it nearer the splice.
    if (last_ticks_) return is_jump(*last_ticks_, packet.pts);
    const std::int64_t early = packet.pts - splice.ticks;
    return std::abs(early + splice.shift) < std::abs(early + shift());
}

void Discontinuities::fix_timestamps(AVPacket& packet) {
    for (; passed_ < splices_.size() && is_past(splices_[passed_], packet); ++passed_) {
        last_ticks_.reset();
    }
    if (packet.pts != AV_NOPTS_VALUE) {
        last_ticks_ = packet.pts;
        packet.pts += shift();
    }
    if (packet.dts != AV_NOPTS_VALUE) packet.dts += shift();
}

}  // namespace retrofx::media
