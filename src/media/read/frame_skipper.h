#pragma once

#include <cstdint>

#include "media/av/libav.h"

namespace retrofx::media {

/// Identifies the frames between a key frame and a seek target that will never be displayed. The
/// decoder can skip those that are not reference frames.
class FrameSkipper {
public:
    /// Skips no frames.
    FrameSkipper() = default;

    FrameSkipper(const AVStream& stream, double seconds);

    /// Whether this packet's frame is never displayed. Pass packets in decoding order.
    bool can_skip(const AVPacket& packet);

private:
    std::int64_t goal_ticks_ = AV_NOPTS_VALUE;
    /// The latest PTS seen that is not after the target.
    std::int64_t showing_ticks_ = AV_NOPTS_VALUE;
};

}  // namespace retrofx::media
