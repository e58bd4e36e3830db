#include "media/read/frame_skipper.h"

#include <algorithm>

namespace retrofx::media {

FrameSkipper::FrameSkipper(const AVStream& stream, double seconds) {
    // HEVC is excluded because its temporal layers refer to frames that libav would skip.
    if (stream.codecpar->codec_id != AV_CODEC_ID_H264) return;
    goal_ticks_ = static_cast<std::int64_t>(seconds / av_q2d(stream.time_base));
}

bool FrameSkipper::can_skip(const AVPacket& packet) {
    // Timestamps may restart at a key frame.
    if (packet.pts == AV_NOPTS_VALUE || (packet.flags & AV_PKT_FLAG_KEY) != 0) *this = {};
    if (goal_ticks_ == AV_NOPTS_VALUE) return false;
    // Skip a frame only once a later one is due: at a variable rate, it may still be displayed.
    if (packet.pts <= goal_ticks_) showing_ticks_ = std::max(showing_ticks_, packet.pts);
    return packet.pts < showing_ticks_;
}

}  // namespace retrofx::media
