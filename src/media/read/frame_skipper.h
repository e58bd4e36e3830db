#pragma once

#include <cstdint>

#include "media/av/libav.h"

namespace retrofx::media {

/// On the way from a key frame to a later time, tells which frames will never be looked at. The
/// decoder can leave out those of them that no other frame refers to.
class FrameSkipper {
public:
    /// Passes nothing.
    FrameSkipper() = default;

    FrameSkipper(const AVStream& stream, double seconds);

    /// Takes the stream's packets in their stored order.
    bool passes(const AVPacket& packet);

private:
    std::int64_t goal_ticks_ = AV_NOPTS_VALUE;
    std::int64_t showing_ticks_ = AV_NOPTS_VALUE;  ///< The latest frame met that is due by then.
};

}  // namespace retrofx::media
