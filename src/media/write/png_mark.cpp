#include "media/write/png_mark.h"

#include <libdeflate.h>

#include "io/bytes.h"
#include "io/peek.h"
#include "png/encoder.h"

namespace retrofx::media {
namespace {

/// The letter case makes the chunk ancillary, private and unsafe to copy.
constexpr std::string_view kChunkName = "rfXM";

constexpr std::size_t kCrcBytes = 4;
constexpr std::size_t kEmptyChunkBytes = 12;
constexpr std::size_t kChecksumBytes = 8;

/// Twice the raw size of the largest image.
constexpr std::size_t kMaxPngBytes = std::size_t{512} << 20U;

/// The mark's chunk and IEND. `body` is everything before them.
std::string marked_end(std::string_view body, std::string_view mark) {
    // A CRC over data that ends in a chunk's own CRC partly cancels out, so that CRC is excluded.
    const std::uint32_t crc = libdeflate_crc32(0, body.data(), body.size() - kCrcBytes);
    const std::uint32_t adler = libdeflate_adler32(1, body.data(), body.size());
    return png::chunk(kChunkName, std::string(mark) + bytes_of(crc, 4, Endian::Big) +
                                      bytes_of(adler, 4, Endian::Big)) +
           png::chunk("IEND", "");
}

}  // namespace

std::string with_mark(std::string_view png, std::string_view mark) {
    const std::string_view body = png.substr(0, png.size() - kEmptyChunkBytes);
    const std::string end = marked_end(body, mark);
    std::string marked;
    marked.reserve(body.size() + end.size());
    marked.append(body).append(end);
    return marked;
}

bool has_mark(const std::filesystem::path& file, std::string_view mark) {
    // The end is checked first, because a folder may hold thousands of the user's own frames.
    const std::size_t end_bytes = 2 * kEmptyChunkBytes + mark.size() + kChecksumBytes;
    if (bytes_at(peek_end(file, end_bytes), 4, kChunkName.size()) != kChunkName) return false;

    const std::string png = peek_start(file, kMaxPngBytes);
    if (png.size() < end_bytes + kCrcBytes) return false;
    return png.ends_with(marked_end(bytes_at(png, 0, png.size() - end_bytes), mark));
}

bool is_bare_png(const std::filesystem::path& file, Size size) {
    const std::size_t header_bytes = png::header(size, false).size();
    const std::string start = peek_start(file, header_bytes + 8);
    const std::size_t pixel_bytes = number_at(start, header_bytes, 4, Endian::Big);
    std::error_code missing;
    return (start.starts_with(png::header(size, false)) ||
            start.starts_with(png::header(size, true))) &&
           start.ends_with("IDAT") &&
           file_size(file, missing) == header_bytes + pixel_bytes + 2 * kEmptyChunkBytes;
}

}  // namespace retrofx::media
