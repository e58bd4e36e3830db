#include "media/shortcut.h"

#include <algorithm>

namespace retrofx::media {

Shortcut::Shortcut(const AVStream& stream, double seconds) {
    // HEVC's temporal layers refer to frames that libav would leave out, and deinterlacing reads a
    // frame's neighbours.
    const AVCodecParameters& codec = *stream.codecpar;
    if (codec.codec_id != AV_CODEC_ID_H264 || codec.field_order != AV_FIELD_PROGRESSIVE) return;
    goal_ticks_ = static_cast<std::int64_t>(seconds / av_q2d(stream.time_base));
}

bool Shortcut::passes(const AVPacket& packet) {
    // The clock may start again at a key frame.
    if (packet.pts == AV_NOPTS_VALUE || (packet.flags & AV_PKT_FLAG_KEY) != 0) *this = {};
    if (goal_ticks_ == AV_NOPTS_VALUE) return false;
    // An early time is not enough: at a variable rate, a frame may stay on screen for long.
    if (packet.pts <= goal_ticks_) showing_ticks_ = std::max(showing_ticks_, packet.pts);
    return packet.pts < showing_ticks_;
}

}  // namespace retrofx::media
