#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "media/av/error_watch.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// Notices where libav steps over a damaged stretch of a container. No decoder sees that, and the
/// picture would only freeze, or run ahead of its sound.
class PacketLossDetector {
public:
    /// Hold this while libav reads packets, which it may hand over much later.
    ErrorWatch watch(AVFormatContext& format);

    /// Whether something was lost between the last packet and this one.
    bool finds_loss_before(const AVPacket& packet, AVFormatContext& format);
    bool finds_loss_at_end() const { return errors_.upper_bound(last_offset_) != errors_.end(); }

    /// After a seek.
    void forget_place();

private:
    bool follows_dropout(const AVPacket& packet);
    bool is_off_index(const AVPacket& packet, AVStream& stream);

    std::set<std::int64_t> errors_;  ///< Offsets in the file.
    std::int64_t last_offset_ = 0;   ///< -1 after a seek.
    int suspects_ = 0;               ///< Packets to come that may follow a dropout.
    std::int64_t last_ticks_ = AV_NOPTS_VALUE;
    std::optional<bool> trusts_index_;
};

}  // namespace retrofx::media
