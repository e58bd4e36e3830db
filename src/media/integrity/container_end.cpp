#include "media/integrity/container_end.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "io/bytes.h"
#include "media/integrity/gif_outline.h"

namespace retrofx::media {
namespace {

constexpr auto kNotFound = std::string::npos;

std::int64_t number_in(const InputFile& file, std::int64_t offset, std::size_t count,
                       Endian endian) {
    return offset < 0 ? 0 : number_at(read_part(file, offset, count), 0, count, endian);
}

/// Reads a 64-bit length. Returns 0 for an impossibly large one, which writers use for "unknown".
std::int64_t wide_length_in(const InputFile& file, std::int64_t offset, Endian endian) {
    const bool is_big = endian == Endian::Big;
    const std::int64_t high = number_in(file, offset + (is_big ? 0 : 4), 4, endian);
    return high > 0xffff ? 0
                         : (high << 32U) + number_in(file, offset + (is_big ? 4 : 0), 4, endian);
}

std::string tail_of(const InputFile& file, std::int64_t count) {
    return read_part(file, std::max<std::int64_t>(file.size() - count, 0), count);
}

/// The end offset of the Matroska element at `start`, or 0 if its size is unknown (live recording).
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

std::int64_t matroska_end(const InputFile& file) {
    return matroska_element_end(file, matroska_element_end(file, 0));
}

bool is_cut_mp4(const InputFile& file, const AVFormatContext& format) {
    for (AVStream* stream : std::span(format.streams, format.nb_streams)) {
        const int last = avformat_index_get_entries_count(stream) - 1;
        const AVIndexEntry* entry = avformat_index_get_entry(stream, last);
        if (entry != nullptr && entry->pos + entry->size > file.size()) return true;
    }
    // A fragment that is truncated inside its "moof" box adds nothing to libav's index.
    std::string name;
    std::int64_t at = 0;
    while (at < file.size()) {
        name = read_part(file, at + 4, 4);
        std::int64_t length = number_in(file, at, 4, Endian::Big);
        if (length == 1) length = wide_length_in(file, at + 8, Endian::Big);
        if (length < 8) break;
        at += length;
    }
    return name == "moof" && at > file.size();
}

/// An AVI of more than a gigabyte is several RIFF chunks.
bool is_cut_riff(const InputFile& file) {
    for (std::int64_t at = 0; read_part(file, at, 4) == "RIFF";) {
        const std::int64_t length = number_in(file, at + 4, 4, Endian::Little);
        // A file written to a pipe states the largest signed or unsigned length.
        if (length == 0xffffffff || std::abs(length - 0x80000000) < 0x10000) return false;
        if (at + length > file.size()) return true;  // Some writers count the first 8 bytes too.
        at += 8 + length + length % 2;
    }
    return false;
}

bool is_cut_ogg(const InputFile& file) {
    constexpr std::size_t kHeaderBytes = 27;
    const std::string tail = tail_of(file, 1 << 16);  // No page is longer.
    const std::size_t page = tail.rfind("OggS");
    if (page == kNotFound) return true;
    const std::size_t segments = number_at(tail, page + kHeaderBytes - 1, 1, Endian::Big);
    std::size_t end = page + kHeaderBytes + segments;
    for (const char length : bytes_at(tail, page + kHeaderBytes, segments)) {
        end += static_cast<std::uint8_t>(length);
    }
    return end > tail.size();
}

/// TS packets have a fixed size and start with the sync byte "G". Camcorders put 4 bytes before
/// each, and some tuners put 16 after.
bool is_cut_transport_stream(const InputFile& file) {
    const auto is_start = [&](std::int64_t from_end) {
        return number_in(file, file.size() - from_end, 1, Endian::Big) == 'G';
    };
    return !(is_start(188) && (is_start(188 + 188) || is_start(188 + 192))) &&
           !(is_start(204) && is_start(204 + 204));
}

/// Each FLV tag is followed by its own length.
bool is_cut_flv(const InputFile& file) {
    constexpr int kHeaderBytes = 11;
    const std::int64_t length = number_in(file, file.size() - 4, 4, Endian::Big);
    return number_in(file, file.size() - 4 - length + 1, 3, Endian::Big) + kHeaderBytes != length;
}

bool is_cut_asf(const InputFile& file) {
    const std::size_t properties = read_part(file, 0, 1 << 16).find("\xa1\xdc\xab\x8c\x47\xa9");
    if (properties == kNotFound) return false;
    return wide_length_in(file, static_cast<std::int64_t>(properties) + 40, Endian::Little) >
           file.size();
}

bool is_cut_ivf(const InputFile& file) {
    std::int64_t at = 32;
    while (at < file.size()) at += 12 + number_in(file, at, 4, Endian::Little);
    return at > file.size();
}

bool is_cut_y4m(const InputFile& file, const AVFormatContext& format) {
    const std::string head = read_part(file, 0, 512);
    const std::size_t first_frame = head.find("\nFRAME\n");
    if (first_frame == kNotFound || format.packet_size == 0) return false;
    return (file.size() - static_cast<std::int64_t>(first_frame) - 1) % format.packet_size != 0;
}

}  // namespace

bool is_container_cut(const InputFile& file, const AVFormatContext& format) {
    const std::string_view container = format.iformat->name;
    if (container.starts_with("mov")) return is_cut_mp4(file, format);
    if (container.starts_with("matroska")) return matroska_end(file) > file.size();
    if (container == "avi" || container == "wav") return is_cut_riff(file);
    if (container == "w64") return wide_length_in(file, 16, Endian::Little) > file.size();
    if (container == "ogg") return is_cut_ogg(file);
    if (container == "mpegts") return is_cut_transport_stream(file);
    if (container == "flv") return is_cut_flv(file);
    if (container == "asf") return is_cut_asf(file);
    if (container == "ivf") return is_cut_ivf(file);
    if (container == "yuv4mpegpipe") return is_cut_y4m(file, format);
    if (container == "gif") return !read_gif_outline(file).is_whole;
    if (container == "apng") return tail_of(file, 1 << 16).find("IEND") == kNotFound;
    return false;
}

bool is_live_matroska(const InputFile& file, const AVFormatContext& format) {
    return std::string_view(format.iformat->name).starts_with("matroska") &&
           matroska_end(file) == 0;
}

}  // namespace retrofx::media
