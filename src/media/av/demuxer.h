#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "base/geometry.h"
#include "io/input_file.h"
#include "media/av/libav.h"
#include "media/integrity/discontinuities.h"
#include "media/integrity/packet_loss_detector.h"

namespace retrofx::media {

/// FFmpeg's names for the supported containers. None of them can refer to other files, as
/// playlists, "concat" and "image2" can.
constexpr const char* kContainers =
    "mov,matroska,avi,ogg,mpegts,mpeg,flv,asf,nut,ivf,yuv4mpegpipe,gif,apng,"
    "wav,w64,aiff,caf,flac,mp3,aac,ac3";

/// Throws the InputError that names a file and what is wrong with it.
[[noreturn]] void refuse(const InputFile& file, std::string_view why);

/// Throws InputError if a frame size is empty or exceeds the limits.
void check_size(const InputFile& file, Size size);

/// Throws InputError if a duration exceeds the limit.
void check_length(const InputFile& file, double seconds);

inline double to_seconds(std::int64_t ticks, const AVStream& stream) {
    return static_cast<double>(ticks) * av_q2d(stream.time_base);
}

inline double first_seconds(const AVStream& stream) {
    return stream.start_time == AV_NOPTS_VALUE ? 0 : to_seconds(stream.start_time, stream);
}

/// A packet's PTS in its stream's time base, or its DTS where there is no PTS, as in AVI.
inline std::int64_t ticks_of(const AVPacket& packet) {
    return packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts;
}

/// Reads the packets of a file in a supported container. libav gets the bytes through custom I/O,
/// never a name, and cannot open other files. Times are file timestamps in seconds, which need not
/// start at 0.
class Demuxer {
public:
    explicit Demuxer(const std::filesystem::path& path);

    const InputFile& file() const { return file_; }
    AVFormatContext& format() const { return *format_; }

    /// The default video stream, or null. Cover art does not count.
    AVStream* video_stream() const { return main_stream(AVMEDIA_TYPE_VIDEO); }
    AVStream* audio() const { return main_stream(AVMEDIA_TYPE_AUDIO); }

    /// The audio stream with this number, counted from 1, or null.
    AVStream* audio_track(int number) const;

    /// Whether the file is truncated, according to the container's own structure.
    bool is_cut() const;

    /// Whether it is a GIF or an APNG, whose frames are drawn over all earlier ones.
    bool is_animation() const;
    bool can_seek() const { return !is_animation() && !discontinuities_.has_splices(); }

    /// Whether read() has skipped damaged data since the last call.
    bool take_loss() { return std::exchange(has_lost_, false); }

    /// Reads the stream's next packet into `packet`. Returns libav's status.
    int read(AVStream& stream, AVPacket& packet);

    /// The first video key frame's packet, or an empty packet. It neither decodes nor changes the
    /// read position.
    AvPacket first_key_packet() const;

    /// Seeks to about `seconds`. Without an index, it may land later, or between key frames.
    bool seek(const AVStream& stream, double seconds);

    /// Returns to the first packet. This invalidates all stream pointers.
    void rewind();

private:
    struct Unprobed {};
    Demuxer(const std::filesystem::path& path, Unprobed);

    static int read_bytes(void* self, std::uint8_t* into, int count);
    static std::int64_t seek_bytes(void* self, std::int64_t offset, int whence);

    void open();
    void open_container();
    void find_stream_info();
    void time_gif_frame(AVPacket& packet);
    void time_apng_frame(AVPacket& packet, const AVStream& stream);
    AVStream* main_stream(AVMediaType type) const;

    InputFile file_;
    std::int64_t offset_ = 0;
    AvIo io_;
    std::unique_ptr<AVFormatContext, FreeWith<avformat_close_input>> format_;
    Discontinuities discontinuities_;
    std::int64_t next_gif_ticks_ = 0;
    double next_apng_seconds_ = 0;
    PacketLossDetector losses_;
    bool has_lost_ = false;
    mutable std::optional<bool> is_cut_;
};

}  // namespace retrofx::media
