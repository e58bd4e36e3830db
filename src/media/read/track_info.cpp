#include "media/read/track_info.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "base/interrupt.h"
#include "media/read/nominal_fps.h"
#include "media/read/sei_orientation.h"
#include "media/read/unsupported_format.h"

extern "C" {
#include <libavutil/avstring.h>
#include <libavutil/pixdesc.h>
}

namespace retrofx::media {
namespace {

constexpr double kTailSeconds = 3;  // Exceeds any frame reordering delay.
constexpr double kPastCutSeconds = 0.2;

Orientation orientation_of(const Demuxer& demuxer, const AVStream& stream) {
    const std::string_view bytes = stream_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX);
    if (bytes.empty()) {
        const AVCodecID codec = stream.codecpar->codec_id;
        if (codec != AV_CODEC_ID_H264 && codec != AV_CODEC_ID_HEVC) return {};
        return sei_orientation(*demuxer.first_key_packet(), *stream.codecpar);
    }
    // The display matrix maps (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y).
    std::int32_t m[9];
    std::memcpy(m, bytes.data(), sizeof m);
    if (std::llabs(m[1]) > std::llabs(m[0])) {
        return {.transpose = true, .flip_x = m[3] < 0, .flip_y = m[1] < 0};
    }
    return {.flip_x = m[0] < 0, .flip_y = m[4] < 0};
}

Size with_square_pixels(AVFormatContext& format, AVStream& stream, Size size) {
    const AVRational aspect = av_guess_sample_aspect_ratio(&format, &stream, nullptr);
    if (aspect.num <= 0) return size;
    const double width = std::clamp(size.width * av_q2d(aspect), 1.0, 1e9);
    return {static_cast<int>(std::lround(width)), size.height};
}

[[noreturn]] void refuse_without_video(const Demuxer& demuxer) {
    if (demuxer.audio() == nullptr) refuse(demuxer.file(), "it has no picture");
    // Other binary files can be misdetected as MP3, which has no signature.
    if (demuxer.format().probe_score <= 1) refuse_as_clip(demuxer.file());
    refuse(demuxer.file(),
           "it is audio, with no picture; add it to a render with --set audio=FILE");
}

bool is_avi(const Demuxer& demuxer) {
    return std::string_view(demuxer.format().iformat->name) == "avi";
}

/// Finds the end time by reading the remaining packets. If they stop at damage, the end is placed
/// after it, so that a render of the whole file reaches the damage and fails.
std::optional<double> end_of_packets(Demuxer& demuxer, AVStream& stream) {
    const AVRational rate = av_guess_frame_rate(&demuxer.format(), &stream, nullptr);
    const double nominal_seconds = rate.num > 0 ? 1 / av_q2d(rate) : 0;
    std::optional<double> end;
    const AvPacket packet = make_packet();
    int status = 0;
    while ((status = demuxer.read(stream, *packet)) >= 0) {
        stop_if_interrupted();
        demuxer.take_loss();  // A loss that packets follow is not at the end.
        if (ticks_of(*packet) == AV_NOPTS_VALUE) continue;
        if ((packet->flags & AV_PKT_FLAG_DISCARD) != 0) continue;  // Cut by an edit list.
        const double lasts =
            packet->duration > 0 ? to_seconds(packet->duration, stream) : nominal_seconds;
        const double ends = to_seconds(ticks_of(*packet), stream) + lasts;
        end = std::max(end.value_or(ends), ends);
    }
    // AVI timestamps are frame counts, which fall short if frames were lost.
    const AVIndexEntry* last =
        avformat_index_get_entry(&stream, avformat_index_get_entries_count(&stream) - 1);
    if (end && last != nullptr && is_avi(demuxer) && &stream == demuxer.video_stream()) {
        end = std::max(*end, to_seconds(last->timestamp, stream) + nominal_seconds);
    }
    const bool stops_at_damage = status != AVERROR_EOF || demuxer.take_loss() || demuxer.is_cut();
    if (end && stops_at_damage) *end += kPastCutSeconds + nominal_seconds;
    return end;
}

}  // namespace

std::string_view stream_side_data(const AVStream& stream, AVPacketSideDataType type) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
    const AVPacketSideData* side = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
    if (side == nullptr) return {};
    return {reinterpret_cast<const char*>(side->data), side->size};
#else
    std::size_t size = 0;
    const std::uint8_t* data = av_stream_get_side_data(&stream, type, &size);
    return {reinterpret_cast<const char*>(data), size};
#endif
}

bool has_side_alpha(const AVStream& stream) {
    const AVDictionaryEntry* mode = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
    const AVCodecID codec = stream.codecpar->codec_id;
    return mode != nullptr && std::string_view(mode->value) == "1" &&
           (codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9);
}

VideoTrackInfo describe_video_track(const Demuxer& demuxer) {
    AVStream* stream = demuxer.video_stream();
    if (stream == nullptr) refuse_without_video(demuxer);
    const AVCodecParameters& codec = *stream->codecpar;
    const AVPixFmtDescriptor* pixels =
        av_pix_fmt_desc_get(static_cast<AVPixelFormat>(codec.format));

    if (codec.color_space == AVCOL_SPC_YCGCO || codec.color_space == AVCOL_SPC_ICTCP) {
        refuse(demuxer.file(), "its colours are YCgCo or ICtCp, which are not supported");
    }

    VideoTrackInfo track;
    track.stored_size = {codec.width, codec.height};
    check_size(demuxer.file(), track.stored_size);
    track.orientation = orientation_of(demuxer, *stream);
    track.display_size = upright(with_square_pixels(demuxer.format(), *stream, track.stored_size),
                                 track.orientation);
    check_size(demuxer.file(), track.display_size);
    track.fps = nominal_fps(demuxer, *stream);
    track.has_alpha = has_side_alpha(*stream) ||
                      (pixels != nullptr && (pixels->flags & AV_PIX_FMT_FLAG_ALPHA) != 0);
    return track;
}

double start_seconds(Demuxer& demuxer) {
    AVStream* picture = demuxer.video_stream();
    if (picture == nullptr) return demuxer.audio() != nullptr ? first_seconds(*demuxer.audio()) : 0;
    // A broadcast can start before its first key frame, and an edited MP4 after it.
    const AvPacket packet = make_packet();
    while (demuxer.read(*picture, *packet) >= 0) {
        if ((packet->flags & AV_PKT_FLAG_KEY) == 0) continue;
        if (packet->pts == AV_NOPTS_VALUE) break;
        return std::max(first_seconds(*picture), to_seconds(packet->pts, *picture));
    }
    return first_seconds(*picture);
}

std::optional<double> stated_end_seconds(const AVFormatContext& format, const AVStream& stream) {
    // Matroska and FLV state only their longest track's length, and others nothing or a guess.
    if (av_match_name(format.iformat->name, "ogg,wav,w64,aiff,caf,flac,mp3") == 0 ||
        format.duration_estimation_method != AVFMT_DURATION_FROM_STREAM || stream.duration <= 0) {
        return std::nullopt;
    }
    return first_seconds(stream) + to_seconds(stream.duration, stream);
}

double end_seconds(Demuxer& demuxer, int stream_index) {
    const AVFormatContext& format = demuxer.format();
    AVStream& stream = *format.streams[stream_index];
    const std::optional<double> own_end = stated_end_seconds(format, stream);
    const double stated = format.duration > 0 ? static_cast<double>(format.duration) / 1e6 : 0;
    if (demuxer.is_cut()) {
        const double intended = is_avi(demuxer) ? to_seconds(stream.nb_frames, stream) : stated;
        return std::max(own_end.value_or(intended), end_of_packets(demuxer, stream).value_or(0));
    }
    if (own_end) return *own_end;

    if (stated > kTailSeconds && demuxer.can_seek()) {
        demuxer.seek(stream, first_seconds(stream) + stated - kTailSeconds);
    }
    if (const auto end = end_of_packets(demuxer, stream)) return *end;
    demuxer.rewind();
    return end_of_packets(demuxer, *demuxer.format().streams[stream_index]).value_or(0);
}

}  // namespace retrofx::media
