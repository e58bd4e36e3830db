#include "media/read/image/image_chunks.h"

#include <libdeflate.h>

#include "io/bytes.h"

namespace retrofx::media {

bool PngChunk::is_intact() const {
    return libdeflate_crc32(0, name.data(), name.size() + data.size()) == crc;
}

void for_each_png_chunk(std::string_view bytes, const std::function<bool(const PngChunk&)>& visit) {
    for (std::size_t at = kPngSignature.size(); at < bytes.size();) {
        const std::size_t length = number_at(bytes, at, 4, Endian::Big);
        if (!visit({bytes_at(bytes, at + 4, 4), bytes_at(bytes, at + 8, length),
                    number_at(bytes, at + 8 + length, 4, Endian::Big)})) {
            return;
        }
        at += kPngChunkFrame + length;
    }
}

std::string_view for_each_jpeg_segment(
    std::string_view bytes,
    const std::function<void(std::uint32_t marker, std::string_view data)>& visit) {
    constexpr std::uint32_t kScan = 0xffda;
    for (std::size_t at = 2; at < bytes.size();) {
        const std::uint32_t marker = number_at(bytes, at, 2, Endian::Big);
        if (marker == kScan) return bytes.substr(at);
        if (marker <= 0xff00 || marker == 0xffff) {  // Padding.
            ++at;
            continue;
        }
        const std::size_t length = number_at(bytes, at + 2, 2, Endian::Big);
        visit(marker, bytes_at(bytes, at + 4, length - 2));
        at += 2 + length;
    }
    return {};
}

std::string_view find_webp_chunk(std::string_view bytes, std::string_view name) {
    for (std::size_t at = 12; at < bytes.size();) {
        const std::size_t length = number_at(bytes, at + 4, 4, Endian::Little);
        if (bytes_at(bytes, at, 4) == name) return bytes_at(bytes, at + 8, length);
        at += 8 + length + length % 2;
    }
    return {};
}

}  // namespace retrofx::media
