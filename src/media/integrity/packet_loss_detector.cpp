#include "media/integrity/packet_loss_detector.h"

#include <algorithm>
#include <string_view>
#include <utility>

extern "C" {
#include <libavutil/avstring.h>
}

namespace retrofx::media {

ErrorWatch PacketLossDetector::watch(AVFormatContext& format) {
    return {&format, [this, &format] {
                // Other demuxers also log harmless errors, such as an odd tag.
                if (av_match_list(format.iformat->name, "matroska,ogg,flv,nut,asf", ',') == 0)
                    return;
                errors_.insert(avio_tell(format.pb));
            }};
}

bool PacketLossDetector::finds_loss_before(const AVPacket& packet, AVFormatContext& format) {
    const std::string_view container = format.iformat->name;
    AVStream& stream = *format.streams[packet.stream_index];
    const bool is_picture = stream.codecpar->codec_type == AVMEDIA_TYPE_VIDEO;
    if (container == "mpegts") return is_picture && follows_dropout(packet);
    if (packet.pos < 0) return false;
    if (container == "avi") return is_picture && is_off_index(packet, stream);
    const std::int64_t last = std::exchange(last_offset_, packet.pos);
    return last >= 0 && errors_.upper_bound(last) != errors_.upper_bound(packet.pos) &&
           last < packet.pos;
}

void PacketLossDetector::on_seek() {
    errors_.clear();
    last_offset_ = -1;
    suspects_ = 0;
}

/// libav flags a transport stream's continuity error a frame or two early. Concatenated streams
/// also cause one, but they lose no time or continue with a key frame.
bool PacketLossDetector::follows_dropout(const AVPacket& packet) {
    const bool is_suspect = suspects_ > 0;
    suspects_ = (packet.flags & AV_PKT_FLAG_CORRUPT) != 0 ? 3 : std::max(suspects_ - 1, 0);
    const std::int64_t last = std::exchange(last_ticks_, packet.dts);
    if (!is_suspect || last == AV_NOPTS_VALUE || packet.dts == AV_NOPTS_VALUE) return false;
    return (packet.flags & AV_PKT_FLAG_KEY) == 0 && packet.duration > 0 &&
           packet.dts - last > packet.duration * 7 / 4;
}

/// AVI timestamps are frame counts, so after a lost frame the packets no longer match the index.
bool PacketLossDetector::is_off_index(const AVPacket& packet, AVStream& stream) {
    constexpr int kChunkHeaderBytes = 8;
    const AVIndexEntry* entry =
        avformat_index_get_entry_from_timestamp(&stream, packet.dts, AVSEEK_FLAG_ANY);
    if (entry == nullptr || entry->timestamp != packet.dts || packet.size == 0) return false;
    const bool is_off = packet.pos > entry->pos + kChunkHeaderBytes;
    if (!trusts_index_) trusts_index_ = !is_off;
    return is_off && *trusts_index_;
}

}  // namespace retrofx::media
