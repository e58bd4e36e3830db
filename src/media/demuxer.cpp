#include "media/demuxer.h"

#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "media/bytes.h"
#include "media/still_header.h"

namespace retrofx::media {
namespace {

// None of these names other files, as playlists, "concat" and "image2" do.
constexpr const char* kContainers =
    "mov,matroska,avi,ogg,mpegts,mpeg,flv,asf,nut,ivf,yuv4mpegpipe,gif,apng,"
    "wav,w64,aiff,caf,flac,mp3,aac,ac3";
constexpr int kIoBufferBytes = 1 << 16;

int open_nothing(AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
    return AVERROR(EPERM);
}

/// Where the Matroska element at `start` ends; 0 if a live recording left that open.
std::int64_t matroska_element_end(const InputFile& file, std::int64_t start) {
    constexpr int kIdBytes = 4;
    std::array<std::uint8_t, 8> bytes{};
    file.read_at(start + kIdBytes, bytes);
    if (bytes[0] == 0) return 0;
    const int count = std::countl_zero(bytes[0]) + 1;
    const std::int64_t unknown = (std::int64_t{1} << (7 * count)) - 1;
    std::uint64_t coded = 0;
    for (int i = 0; i < count; ++i) coded = coded << 8U | bytes[i];
    const auto length = static_cast<std::int64_t>(coded & unknown);
    return length == unknown ? 0 : start + kIdBytes + count + length;
}

std::int64_t riff_end(const InputFile& file) {
    const std::uint32_t length = number_at(read_part(file, 4, 4), 0, 4, Endian::Little);
    return length == 0xffffffff ? 0 : length;  // Written to a pipe.
}

std::int64_t indexed_end(const AVFormatContext& format) {
    std::int64_t end = 0;
    for (AVStream* stream : std::span(format.streams, format.nb_streams)) {
        const int last = avformat_index_get_entries_count(stream) - 1;
        if (const AVIndexEntry* entry = avformat_index_get_entry(stream, last)) {
            end = std::max(end, entry->pos + entry->size);
        }
    }
    return end;
}

}  // namespace

void refuse(const InputFile& file, std::string_view why) {
    throw InputError(fmt::format("cannot read {}: {}", quote(file.name()), why));
}

void check_size(const InputFile& file, Size size) {
    if (size.width <= 0 || size.height <= 0) refuse(file, "it is damaged: its picture has no size");
    if (limits::allows(size)) return;
    refuse(file,
           fmt::format("{} is past the limit of {} pixels a side and {} million in all",
                       to_string(size), limits::kPictureSide, limits::kPictureArea / 1'000'000));
}

void Demuxer::FreeIo::operator()(AVIOContext* io) const {
    av_freep(static_cast<void*>(&io->buffer));  // libav may have replaced the one it was given.
    avio_context_free(&io);
}

Demuxer::Demuxer(const std::filesystem::path& path) : file_(path) {
    silence_libav();
    if (file_.size() == 0) refuse(file_, "it is empty");
    open();
}

int Demuxer::read_bytes(void* self, std::uint8_t* into, int count) {
    auto& demuxer = *static_cast<Demuxer*>(self);
    try {
        const auto got = static_cast<int>(
            demuxer.file_.read_at(demuxer.offset_, {into, static_cast<std::size_t>(count)}));
        demuxer.offset_ += got;
        return got > 0 ? got : AVERROR_EOF;
    } catch (const std::exception&) {  // It must not unwind through C.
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
    auto* buffer = static_cast<std::uint8_t*>(allocated(av_malloc(kIoBufferBytes)));
    io_.reset(allocated(
        avio_alloc_context(buffer, kIoBufferBytes, 0, this, read_bytes, nullptr, seek_bytes)));

    AVFormatContext* format = allocated(avformat_alloc_context());
    format->pb = io_.get();
    format->io_open = open_nothing;
    format->format_whitelist = av_strdup(kContainers);
    format->protocol_whitelist = av_strdup("none");
    // On failure this frees the context.
    if (avformat_open_input(&format, "", nullptr, nullptr) < 0) {
        refuse(file_, "it is cut, damaged, or not a picture, video or sound of a known kind");
    }
    format_.reset(format);
    find_stream_facts();
}

void Demuxer::find_stream_facts() {
    if (const AVStream* stream = picture(); stream != nullptr && stream->codecpar->width > 0) {
        check_size(file_, {stream->codecpar->width, stream->codecpar->height});
    }
    // This decodes a frame, whose size need not be the one that the container states.
    std::vector<AVDictionary*> options(format_->nb_streams, nullptr);
    for (AVDictionary*& each : options) {
        av_dict_set_int(&each, "max_pixels", limits::kPictureArea, 0);
    }
    const int status = avformat_find_stream_info(format_.get(), options.data());
    for (AVDictionary*& each : options) av_dict_free(&each);
    if (status < 0) refuse(file_, "it is cut or damaged at its start");
}

void Demuxer::rewind() {
    // Seeking to the start misses it in some containers, and opening is quick.
    format_.reset();
    offset_ = 0;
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

bool Demuxer::is_cut() const {
    const std::string_view container = format_->iformat->name;
    if (container.starts_with("mov")) return indexed_end(*format_) > file_.size();
    if (container == "gif") return is_cut_gif(file_);
    if (container == "avi" || container == "wav") return riff_end(file_) > file_.size();
    if (container.starts_with("matroska")) {
        const std::int64_t segment_start = matroska_element_end(file_, 0);
        return matroska_element_end(file_, segment_start) > file_.size();
    }
    return false;
}

bool Demuxer::can_seek() const {
    const std::string_view container = format_->iformat->name;
    return container != "gif" && container != "apng";
}

int Demuxer::read(AVStream& stream, AVPacket& packet) {
    for (AVStream* each : std::span(format_->streams, format_->nb_streams)) {
        each->discard = each == &stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
    while (true) {
        av_packet_unref(&packet);
        const int status = av_read_frame(format_.get(), &packet);
        if (status < 0 || packet.stream_index == stream.index) return status;
    }
}

bool Demuxer::seek(const AVStream& stream, double seconds) {
    const std::int64_t ticks = std::llround(seconds / av_q2d(stream.time_base));
    return av_seek_frame(format_.get(), stream.index, ticks, AVSEEK_FLAG_BACKWARD) >= 0;
}

}  // namespace retrofx::media
