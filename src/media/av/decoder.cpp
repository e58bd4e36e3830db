#include "media/av/decoder.h"

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "base/interrupt.h"
#include "base/limits.h"
#include "media/av/error_watch.h"
#include "media/read/track_info.h"

extern "C" {
#include <libavutil/avstring.h>
}

namespace retrofx::media {
namespace {

const AVCodec* find_decoder(const AVStream& stream) {
    const AVCodecID id = stream.codecpar->codec_id;
    if (!has_side_alpha(stream)) return avcodec_find_decoder(id);
    // libav's native VP8 and VP9 decoders drop the alpha.
    return avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP9 ? "libvpx-vp9" : "libvpx");
}

/// At most four threads: each holds its own frames, and four are faster than the rest of a render.
int decoder_threads(const AVCodecParameters& codec) {
    constexpr std::int64_t kSmallArea = std::int64_t{640} * 480;
    if (Size{codec.width, codec.height}.area() <= kSmallArea) return 1;
    return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
}

/// Restores the container's colour tags, which some decoders overwrite with "unspecified".
void fill_in_colour_tags(AVFrame& frame, const AVCodecParameters& codec) {
    if (frame.color_trc == AVCOL_TRC_UNSPECIFIED) frame.color_trc = codec.color_trc;
    if (frame.color_primaries == AVCOL_PRI_UNSPECIFIED) {
        frame.color_primaries = codec.color_primaries;
    }
    if (frame.colorspace != AVCOL_SPC_UNSPECIFIED) return;
    frame.colorspace = codec.color_space;
    // These codecs use BT.601 at any size. Godot's Movie Maker writes Theora untagged.
    const bool is_bt601 = codec.codec_id == AV_CODEC_ID_THEORA || codec.codec_id == AV_CODEC_ID_VP8;
    if (frame.colorspace == AVCOL_SPC_UNSPECIFIED && is_bt601) frame.colorspace = AVCOL_SPC_BT470BG;
}

}  // namespace

AvCodec make_strict_decoder(const AVCodec& codec) {
    AvCodec context(allocated(avcodec_alloc_context3(&codec)));
    context->max_pixels = limits::kPictureArea;
    // AV_EF_EXPLODE would reject valid files: H.264 with open GOPs, and TIFF with unknown tags.
    // H.264 flags its damaged frames instead.
    const bool rejects_valid_files = codec.id == AV_CODEC_ID_H264 || codec.id == AV_CODEC_ID_TIFF;
    context->err_recognition = AV_EF_CRCCHECK | (rejects_valid_files ? 0 : AV_EF_EXPLODE);
#if LIBAVCODEC_VERSION_INT < AV_VERSION_INT(60, 31, 100)
    // Before FFmpeg 6.1, frame threading loses the flags that mark damaged frames.
    if (codec.id == AV_CODEC_ID_H264) context->thread_type = FF_THREAD_SLICE;
#endif
    return context;
}

int send_strictly(AVCodecContext& decoder, const AVPacket& packet) {
    // The GIF decoder only logs a broken frame, and leaves the rest of it unchanged.
    bool is_broken = false;
    const ErrorWatch watch(&decoder, [&] { is_broken = decoder.codec_id == AV_CODEC_ID_GIF; });
    const int status = avcodec_send_packet(&decoder, &packet);
    return is_broken ? AVERROR_INVALIDDATA : status;
}

Decoder::Decoder(const std::filesystem::path& path, AVMediaType type,
                 std::optional<int> audio_track)
    : demuxer_(path), type_(type), audio_track_(audio_track) {
    open_codec();
}

void Decoder::open_codec() {
    const bool is_video = type_ == AVMEDIA_TYPE_VIDEO;
    stream_ = is_video ? demuxer_.video_stream() : demuxer_.audio();
    if (audio_track_) stream_ = demuxer_.audio_track(*audio_track_);
    if (stream_ == nullptr) {
        refuse(demuxer_.file(), is_video ? "it has no picture" : "it has no audio");
    }
    const AVCodec* decoder = find_decoder(*stream_);
    if (decoder == nullptr) {
        refuse(demuxer_.file(), fmt::format("this system's FFmpeg has no decoder for its {} track",
                                            avcodec_get_name(stream_->codecpar->codec_id)));
    }
    codec_ = make_strict_decoder(*decoder);
    if (avcodec_parameters_to_context(codec_.get(), stream_->codecpar) < 0) throw std::bad_alloc();
    codec_->pkt_timebase = stream_->time_base;
    codec_->thread_count = decoder_threads(*stream_->codecpar);
    if (avcodec_open2(codec_.get(), decoder, nullptr) < 0) fail("damaged");
    reached_seconds_ = reached_end_seconds_ = first_seconds(*stream_);
    if (is_video && (!read_key_packet() || demuxer_.take_loss())) fail("cut short or damaged");
}

void Decoder::fail(std::string_view what) const {
    const double start = first_seconds(*stream_);
    refuse(demuxer_.file(),
           fmt::format("it is {} near {:.1f} s", what, std::max(0.0, reached_seconds_ - start)));
}

bool Decoder::read_key_packet() {
    holds_packet_ = false;
    frame_skipper_ = {};
    while (!holds_packet_ && demuxer_.read(*stream_, *packet_) >= 0) {
        holds_packet_ = (packet_->flags & AV_PKT_FLAG_KEY) != 0;
    }
    key_ticks_ = ticks_of(*packet_);
    return holds_packet_;
}

void Decoder::send_packet() {
    stop_if_interrupted();
    const int status = holds_packet_ ? 0 : demuxer_.read(*stream_, *packet_);
    holds_packet_ = false;
    // The corrupt flag alone does not prove truncation: it is also set on a WAV's last packet, and
    // where streams were concatenated.
    const bool is_partial = status >= 0 && (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0;
    if ((status < 0 || is_partial) && demuxer_.is_cut()) fail("cut short");
    if (status == AVERROR_EOF && stops_early()) fail("cut short");
    if (demuxer_.take_loss()) fail("damaged");
    if (status == AVERROR_EOF) {
        if (avcodec_send_packet(codec_.get(), nullptr) < 0) fail("cut short or damaged");
        return;
    }
    if (status < 0) fail("cut short or damaged");
    if (ticks_of(*packet_) != AV_NOPTS_VALUE) {
        reached_seconds_ = to_seconds(ticks_of(*packet_), *stream_);
        reached_end_seconds_ = reached_seconds_ + to_seconds(packet_->duration, *stream_);
    }
    codec_->skip_frame = frame_skipper_.can_skip(*packet_) ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
    // An empty packet is Theora's and AVI's way to repeat a frame.
    if (packet_->size > 0 && send_strictly(*codec_, *packet_) < 0) fail("damaged");
}

/// Detects truncation of a bare audio file, such as FLAC or MP3, from its stated duration.
bool Decoder::stops_early() const {
    constexpr double kPaddingSeconds = 0.15;
    if (av_match_name(demuxer_.format().iformat->name, "aiff,caf,flac,mp3") == 0) return false;
    const std::optional<double> end = stated_end_seconds(demuxer_.format(), *stream_);
    return end && reached_end_seconds_ < *end - kPaddingSeconds;
}

AvFrame Decoder::next() {
    AvFrame frame = make_frame();
    while (true) {
        const int status = avcodec_receive_frame(codec_.get(), frame.get());
        if (status == AVERROR_EOF) return nullptr;
        if (status == AVERROR(EAGAIN)) {
            send_packet();
            continue;
        }
        if (status < 0) fail("damaged");
        // Leading frames, shown before the key frame, may refer to frames that were not decoded.
        const bool is_leading = frame->pts != AV_NOPTS_VALUE && frame->pts < key_ticks_;
        if (is_leading && type_ == AVMEDIA_TYPE_VIDEO) continue;
        if (frame->decode_error_flags != 0) fail("damaged");
        if (type_ == AVMEDIA_TYPE_VIDEO) fill_in_colour_tags(*frame, *stream_->codecpar);
        return frame;
    }
}

void Decoder::seek(double seconds) {
    const double start = first_seconds(*stream_);
    // A seek overshoots in a container with no index, or with an index by DTS, so retry earlier.
    for (double margin = 0; demuxer_.can_seek() && seconds - margin > start;
         margin = 2 * margin + 0.25) {
        if (!demuxer_.seek(*stream_, seconds - margin) || !read_key_packet()) continue;
        if (demuxer_.take_loss()) continue;  // The wanted frame may have been lost.
        if (key_ticks_ == AV_NOPTS_VALUE || to_seconds(key_ticks_, *stream_) > seconds) continue;
        avcodec_flush_buffers(codec_.get());
        return;
    }
    rewind();
}

void Decoder::rewind() {
    codec_.reset();
    holds_packet_ = false;
    demuxer_.rewind();
    open_codec();
}

}  // namespace retrofx::media
