#include "media/av/demuxer.h"

#include <cmath>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "io/bytes.h"
#include "media/color/y4m_tag.h"
#include "media/integrity/container_end.h"
#include "media/read/unsupported_format.h"

namespace retrofx::media {
namespace {

int deny_io_open(AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
    return AVERROR(EPERM);
}

bool is_bt709_y4m(const InputFile& file) {
    const std::string head = read_part(file, 0, 128);
    return head.starts_with("YUV4MPEG2") && head.find(kY4mBt709Tag) < head.find('\n');
}

}  // namespace

void refuse(const InputFile& file, std::string_view why) {
    // A decoder that runs out of memory often reports invalid data.
    if (is_memory_scarce()) {
        throw WorkError(
            fmt::format("cannot read {}: out of memory, or else {}", quote(file.name()), why));
    }
    throw InputError(fmt::format("cannot read {}: {}", quote(file.name()), why));
}

void check_size(const InputFile& file, Size size) {
    if (size.width <= 0 || size.height <= 0) refuse(file, "it is damaged: its picture has no size");
    if (limits::allows(size)) return;
    refuse(file,
           fmt::format("{} is past the limit of {} pixels a side and {} million in all",
                       to_string(size), limits::kPictureSide, limits::kPictureArea / 1'000'000));
}

void check_length(const InputFile& file, double seconds) {
    if (seconds <= limits::kSeconds) return;
    refuse(file, fmt::format("it is longer than the limit of {:.0f} s", limits::kSeconds));
}

Demuxer::Demuxer(const std::filesystem::path& path) : file_(path) {
    silence_libav();
    refuse_unsupported_format(file_);
    open();
    if (std::string_view(format_->iformat->name).starts_with("mpeg") && video_stream() != nullptr) {
        discontinuities_ = Discontinuities(*format_, *video_stream());
        rewind();
    }
}

Demuxer::Demuxer(const std::filesystem::path& path, Unprobed) : file_(path) {
    open_container();
}

AvPacket Demuxer::first_key_packet() const {
    constexpr int kMaxPackets = 1000;
    const Demuxer other(file_.name(), Unprobed{});
    AvPacket packet = make_packet();
    for (int i = 0; i < kMaxPackets && av_read_frame(&other.format(), packet.get()) >= 0; ++i) {
        if (packet->stream_index == video_stream()->index && (packet->flags & AV_PKT_FLAG_KEY) != 0)
            break;
        av_packet_unref(packet.get());
    }
    return packet;
}

int Demuxer::read_bytes(void* self, std::uint8_t* into, int count) {
    auto& demuxer = *static_cast<Demuxer*>(self);
    try {
        const auto got = static_cast<int>(
            demuxer.file_.read_at(demuxer.offset_, {into, static_cast<std::size_t>(count)}));
        demuxer.offset_ += got;
        return got > 0 ? got : AVERROR_EOF;
    } catch (const std::exception&) {  // An exception must not unwind through C code.
        return AVERROR(EIO);
    }
}

std::int64_t Demuxer::seek_bytes(void* self, std::int64_t offset, int whence) {
    auto& demuxer = *static_cast<Demuxer*>(self);
    if (whence == AVSEEK_SIZE) return demuxer.file_.size();
    if (whence != SEEK_SET || offset < 0) return AVERROR(EINVAL);
    return demuxer.offset_ = offset;
}

void Demuxer::open() {
    open_container();
    find_stream_info();
    if (is_bt709_y4m(file_)) video_stream()->codecpar->color_space = AVCOL_SPC_BT709;
}

void Demuxer::open_container() {
    io_ = make_io(this, read_bytes, seek_bytes);

    AVFormatContext* format = allocated(avformat_alloc_context());
    format->pb = io_.get();
    format->io_open = deny_io_open;
    format->format_whitelist = av_strdup(kContainers);
    format->protocol_whitelist = av_strdup("none");
    // On failure this frees the context.
    if (avformat_open_input(&format, "", nullptr, nullptr) < 0) refuse_as_clip(file_);
    format_.reset(format);
}

void Demuxer::find_stream_info() {
    if (const AVStream* stream = video_stream(); stream != nullptr && stream->codecpar->width > 0) {
        check_size(file_, {stream->codecpar->width, stream->codecpar->height});
    }
    // Probing decodes a frame, whose size may differ from the one that the container states.
    std::vector<AVDictionary*> options(format_->nb_streams, nullptr);
    for (AVDictionary*& each : options) {
        av_dict_set_int(&each, "max_pixels", limits::kPictureArea, 0);
    }
    const ErrorWatch watch = losses_.watch(*format_);
    const int status = avformat_find_stream_info(format_.get(), options.data());
    for (AVDictionary*& each : options) av_dict_free(&each);
    if (status < 0) refuse_as_clip(file_);
}

void Demuxer::rewind() {
    // Reopen the file: it is quick, and seeking to the start is inexact in some containers.
    format_.reset();
    offset_ = 0;
    discontinuities_.rewind();
    next_gif_ticks_ = 0;
    next_apng_seconds_ = 0;
    losses_ = {};
    has_lost_ = false;
    open();
}

AVStream* Demuxer::main_stream(AVMediaType type) const {
    constexpr int kNoTrack = AV_DISPOSITION_ATTACHED_PIC | AV_DISPOSITION_TIMED_THUMBNAILS;
    AVStream* first = nullptr;
    for (AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
        if (stream->codecpar->codec_type != type || (stream->disposition & kNoTrack) != 0) continue;
        if ((stream->disposition & AV_DISPOSITION_DEFAULT) != 0) return stream;
        if (first == nullptr) first = stream;
    }
    return first;
}

AVStream* Demuxer::audio_track(int number) const {
    for (AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO && --number == 0) return stream;
    }
    return nullptr;
}

bool Demuxer::is_cut() const {
    if (!is_cut_) is_cut_ = is_container_cut(file_, *format_);
    return *is_cut_;
}

bool Demuxer::is_animation() const {
    const std::string_view container = format_->iformat->name;
    return container == "gif" || container == "apng";
}

/// Browsers play a GIF delay of one tick as ten. FFmpeg 5 does too, but FFmpeg 9 does not.
void Demuxer::time_gif_frame(AVPacket& packet) {
    if (packet.duration <= 1) packet.duration = 10;
    packet.pts = packet.dts = next_gif_ticks_;
    next_gif_ticks_ += packet.duration;
}

/// Recomputes APNG timestamps. libav rounds each delay before summing, so a long animation drifts.
void Demuxer::time_apng_frame(AVPacket& packet, const AVStream& stream) {
    const std::string_view chunk(reinterpret_cast<const char*>(packet.data), packet.size);
    const double numerator = number_at(chunk, 28, 2, Endian::Big);
    const double denominator = number_at(chunk, 30, 2, Endian::Big);
    const auto next_ticks = [&] {
        return std::llround(next_apng_seconds_ / av_q2d(stream.time_base));
    };
    packet.pts = packet.dts = next_ticks();
    // A denominator of 0 means 100, and browsers play a zero delay as 0.1 s.
    next_apng_seconds_ += numerator == 0 ? 0.1 : numerator / (denominator == 0 ? 100 : denominator);
    packet.duration = next_ticks() - packet.pts;
}

int Demuxer::read(AVStream& stream, AVPacket& packet) {
    for (AVStream* each : std::span(format_->streams, format_->nb_streams)) {
        each->discard = each == &stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
    const ErrorWatch watch = losses_.watch(*format_);
    int status = 0;
    do {
        av_packet_unref(&packet);
        status = av_read_frame(format_.get(), &packet);
    } while (status >= 0 && packet.stream_index != stream.index);

    if (status < 0) {
        has_lost_ |= losses_.finds_loss_at_end() && !is_live_matroska(file_, *format_);
    } else {
        has_lost_ |= losses_.finds_loss_before(packet, *format_);
        discontinuities_.fix_timestamps(packet);
        if (stream.codecpar->codec_id == AV_CODEC_ID_GIF && is_animation()) time_gif_frame(packet);
        if (stream.codecpar->codec_id == AV_CODEC_ID_APNG && is_animation()) {
            time_apng_frame(packet, stream);
        }
    }
    return status;
}

bool Demuxer::seek(const AVStream& stream, double seconds) {
    const std::int64_t ticks = std::llround(seconds / av_q2d(stream.time_base));
    losses_.on_seek();
    has_lost_ = false;
    return av_seek_frame(format_.get(), stream.index, ticks, AVSEEK_FLAG_BACKWARD) >= 0;
}

}  // namespace retrofx::media
