#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "media/av/demuxer.h"
#include "media/av/libav.h"
#include "media/read/frame_skipper.h"

namespace retrofx::media {

/// A decoder's context that keeps to the limits and reports damage instead of hiding it.
AvCodec make_strict_decoder(const AVCodec& codec);

/// Gives such a decoder a packet. Returns libav's status.
int send_strictly(AVCodecContext& decoder, const AVPacket& packet);

/// The frames of a file's main picture or sound track, in the order of showing.
class Decoder {
public:
    /// Throws InputError if there is no such track, or no decoder for it. `audio_track` counts from
    /// 1, and picks another than the main one.
    Decoder(const std::filesystem::path& path, AVMediaType type,
            std::optional<int> audio_track = {});

    const Demuxer& demuxer() const { return demuxer_; }
    AVStream& stream() const { return *stream_; }

    /// Null at the end. Throws InputError where the file is cut or damaged.
    AvFrame next();

    /// Goes on from a key frame at or before `seconds` on the file's clock, or from the start.
    void seek(double seconds);
    void rewind();

    /// Until the next seek, lets next() leave out frames that are off screen again by `seconds`.
    void hurry_to(double seconds) { frame_skipper_ = FrameSkipper(*stream_, seconds); }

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
    std::int64_t key_ticks_ = AV_NOPTS_VALUE;  ///< Of the frame that decoding began with.
    double reached_seconds_ = 0;
    double reached_end_seconds_ = 0;  ///< Of the same packet.
};

}  // namespace retrofx::media
