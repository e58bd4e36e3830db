#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "media/av/error_watch.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// Detects where a demuxer skips damaged data. No decoder sees the loss, so the video would
/// otherwise just freeze or lose sync with the audio.
class PacketLossDetector {
public:
    /// Keep the result alive while libav reads packets, which it may buffer and return much later.
    ErrorWatch watch(AVFormatContext& format);

    /// Whether data was lost between the previous packet and this one.
    bool finds_loss_before(const AVPacket& packet, AVFormatContext& format);
    bool finds_loss_at_end() const { return errors_.upper_bound(last_offset_) != errors_.end(); }

    /// Call this after a seek.
    void on_seek();

private:
    bool follows_dropout(const AVPacket& packet);
    bool is_off_index(const AVPacket& packet, AVStream& stream);

    std::set<std::int64_t> errors_;  ///< The file offsets of logged errors.
    std::int64_t last_offset_ = 0;   ///< -1 after a seek.
    int suspects_ = 0;               ///< How many more packets may follow a dropout.
    std::int64_t last_ticks_ = AV_NOPTS_VALUE;
    std::optional<bool> trusts_index_;
};

}  // namespace retrofx::media
