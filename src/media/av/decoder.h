#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "media/av/demuxer.h"
#include "media/av/libav.h"
#include "media/read/frame_skipper.h"

namespace retrofx::media {

/// Creates a codec context that enforces the size limit and reports damage instead of concealing
/// it.
AvCodec make_strict_decoder(const AVCodec& codec);

/// Sends a packet to a strict decoder. Returns libav's status.
int send_strictly(AVCodecContext& decoder, const AVPacket& packet);

/// Decodes a file's main video or audio track, in presentation order.
class Decoder {
public:
    /// Throws InputError if there is no such track, or no decoder for it. `audio_track` counts from
    /// 1, and overrides the default track.
    Decoder(const std::filesystem::path& path, AVMediaType type,
            std::optional<int> audio_track = {});

    const Demuxer& demuxer() const { return demuxer_; }
    AVStream& stream() const { return *stream_; }

    /// Returns the next frame, or null at the end. Throws InputError at truncation or damage.
    AvFrame next();

    /// Seeks to a key frame at or before the file timestamp `seconds`, or else to the start.
    void seek(double seconds);
    void rewind();

    /// The file timestamp of the video key frame at which decoding last started.
    double key_seconds() const {
        return key_ticks_ == AV_NOPTS_VALUE ? 0 : to_seconds(key_ticks_, *stream_);
    }

    /// Until the next seek, lets next() skip frames that are no longer displayed at `seconds`.
    void skip_until(double seconds) { frame_skipper_ = FrameSkipper(*stream_, seconds); }

private:
    void open_codec();
    bool read_key_packet();
    void send_packet();
    bool stops_early() const;
    [[noreturn]] void fail(std::string_view what) const;

    Demuxer demuxer_;
    AVMediaType type_;
    std::optional<int> audio_track_;
    AVStream* stream_ = nullptr;
    AvCodec codec_;
    AvPacket packet_ = make_packet();
    bool holds_packet_ = false;
    FrameSkipper frame_skipper_;
    std::int64_t key_ticks_ = AV_NOPTS_VALUE;  ///< The timestamp of the first decoded key frame.
    double reached_seconds_ = 0;
    double reached_end_seconds_ = 0;  ///< The end time of the last packet sent.
};

}  // namespace retrofx::media
