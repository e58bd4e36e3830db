#include "media/read/frame_skipper.h"

#include <algorithm>

namespace retrofx::media {

FrameSkipper::FrameSkipper(const AVStream& stream, double seconds) {
    // Not HEVC, whose temporal layers refer to frames that libav would leave out.
    if (stream.codecpar->codec_id != AV_CODEC_ID_H264) return;
    goal_ticks_ = static_cast<std::int64_t>(seconds / av_q2d(stream.time_base));
}

bool FrameSkipper::passes(const AVPacket& packet) {
    // The clock may start again at a key frame.
    if (packet.pts == AV_NOPTS_VALUE || (packet.flags & AV_PKT_FLAG_KEY) != 0) *this = {};
    if (goal_ticks_ == AV_NOPTS_VALUE) return false;
    // An early time is not enough: at a variable rate, a frame may stay on screen for long.
    if (packet.pts <= goal_ticks_) showing_ticks_ = std::max(showing_ticks_, packet.pts);
    return packet.pts < showing_ticks_;
}

}  // namespace retrofx::media
