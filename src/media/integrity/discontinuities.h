#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "media/av/libav.h"

namespace retrofx::media {

/// Corrects timestamp discontinuities in concatenated MPEG streams, whose clock restarts at each
/// splice. Each stream is shifted to follow the last video frame of the one before.
class Discontinuities {
public:
    Discontinuities() = default;

    /// Scans the file, which must then be reopened.
    Discontinuities(AVFormatContext& format, const AVStream& video);

    bool has_splices() const { return !splices_.empty(); }

    /// Corrects a packet's timestamps. Pass one track's packets, in order from the start.
    void fix_timestamps(AVPacket& packet);
    void rewind() {
        passed_ = 0;
        last_ticks_.reset();
    }

private:
    /// Times are in ticks, which are the same for all tracks of an MPEG stream.
    struct Splice {
        std::int64_t last_offset;   ///< The file offset of the last video packet before it.
        std::int64_t first_offset;  ///< The file offset of the first video packet after it.
        std::int64_t ticks;         ///< The corrected PTS of that packet.
        std::int64_t shift;
    };

    bool is_past(const Splice& splice, const AVPacket& packet) const;
    std::int64_t shift() const { return passed_ == 0 ? 0 : splices_[passed_ - 1].shift; }

    std::vector<Splice> splices_;
    std::size_t passed_ = 0;
    std::optional<std::int64_t> last_ticks_;  ///< The last packet's uncorrected PTS.
};

}  // namespace retrofx::media
