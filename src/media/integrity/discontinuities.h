#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "media/av/libav.h"

namespace retrofx::media {

/// MPEG streams may be joined byte to byte, and their clock then starts again at each joint. This
/// moves the times of each piece to follow on from the last picture of the piece before.
class Discontinuities {
public:
    Discontinuities() = default;

    /// Looks through the file, which must then be opened again.
    Discontinuities(AVFormatContext& format, const AVStream& picture);

    bool has_joints() const { return !joints_.empty(); }

    /// Takes one stream's packets, in order from the start.
    void mend(AVPacket& packet);
    void rewind() {
        passed_ = 0;
        last_ticks_.reset();
    }

private:
    /// Times are in ticks, which are the same for all tracks of an MPEG stream.
    struct Joint {
        std::int64_t last_offset;   ///< In the file, of the last picture before it.
        std::int64_t first_offset;  ///< Of the first picture after it.
        std::int64_t ticks;         ///< When that one shows, once mended.
        std::int64_t shift;
    };

    bool is_past(const Joint& joint, const AVPacket& packet) const;
    std::int64_t shift() const { return passed_ == 0 ? 0 : joints_[passed_ - 1].shift; }

    std::vector<Joint> joints_;
    std::size_t passed_ = 0;
    std::optional<std::int64_t> last_ticks_;  ///< Of this piece's latest packet, as it was stored.
};

}  // namespace retrofx::media
