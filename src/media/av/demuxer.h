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

/// FFmpeg's names for the containers that are read. None of these names other files, as playlists,
/// "concat" and "image2" do.
constexpr const char* kContainers =
    "mov,matroska,avi,ogg,mpegts,mpeg,flv,asf,nut,ivf,yuv4mpegpipe,gif,apng,"
    "wav,w64,aiff,caf,flac,mp3,aac,ac3";

/// Throws the InputError that names a file and what is wrong with it.
[[noreturn]] void refuse(const InputFile& file, std::string_view why);

/// Refuses a picture that is empty or past the limits.
void check_size(const InputFile& file, Size size);

/// Refuses a clip that is past the limit.
void check_length(const InputFile& file, double seconds);

inline double to_seconds(std::int64_t ticks, const AVStream& stream) {
    return static_cast<double>(ticks) * av_q2d(stream.time_base);
}

inline double first_seconds(const AVStream& stream) {
    return stream.start_time == AV_NOPTS_VALUE ? 0 : to_seconds(stream.start_time, stream);
}

/// When a packet is shown, in its stream's ticks. AVI only knows when it is decoded.
inline std::int64_t ticks_of(const AVPacket& packet) {
    return packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts;
}

/// The packets of one file of a known container. libav sees only the bytes, never a name, and can
/// open nothing else. Times are seconds on the file's own clock, which may start anywhere.
class Demuxer {
public:
    explicit Demuxer(const std::filesystem::path& path);

    const InputFile& file() const { return file_; }
    AVFormatContext& format() const { return *format_; }

    /// The track that a player would pick, or null. Cover art is no picture.
    AVStream* picture() const { return main_stream(AVMEDIA_TYPE_VIDEO); }
    AVStream* audio() const { return main_stream(AVMEDIA_TYPE_AUDIO); }

    /// Counts from 1. Null if there are fewer.
    AVStream* audio_track(int number) const;

    /// Whether the container says that more bytes should follow.
    bool is_cut() const;

    /// A frame of a GIF or an APNG is drawn over all the earlier ones.
    bool is_animation() const;
    bool can_seek() const { return !is_animation() && !clock_.has_joints(); }

    /// Whether read() has stepped over damage since this was last asked.
    bool take_loss() { return std::exchange(has_lost_, false); }

    /// Replaces `packet` with the stream's next. Returns libav's status.
    int read(AVStream& stream, AVPacket& packet);

    /// The first key frame of the picture, or an empty packet. It leaves this demuxer's
    /// place as it is, and decodes nothing.
    AvPacket first_key_packet() const;

    /// Goes to about `seconds`. Without an index, that may be later, or between key frames.
    bool seek(const AVStream& stream, double seconds);

    /// Back to the first packet. Pointers to streams do not survive.
    void rewind();

private:
    struct FreeIo {
        void operator()(AVIOContext* io) const;
    };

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
    std::unique_ptr<AVIOContext, FreeIo> io_;
    std::unique_ptr<AVFormatContext, FreeWith<avformat_close_input>> format_;
    Discontinuities clock_;
    std::int64_t next_gif_ticks_ = 0;
    double next_apng_seconds_ = 0;
    PacketLossDetector losses_;
    bool has_lost_ = false;
    mutable std::optional<bool> is_cut_;
};

}  // namespace retrofx::media
