#pragma once

// Chunk parsers for PNG, JPEG and WebP. Each takes the file's bytes from its start.

#include <cstdint>
#include <functional>
#include <string_view>

namespace retrofx::media {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t kPngChunkFrame = 12;  ///< Length and name before the data, a CRC after.

struct PngChunk {
    std::string_view name;
    std::string_view data;  ///< Directly after the name in memory.
    std::uint32_t crc;

    bool is_intact() const;
};

/// Stops when `visit` returns false.
void for_each_png_chunk(std::string_view bytes, const std::function<bool(const PngChunk&)>& visit);

/// Visits the segments before the first scan, and returns the rest of the file.
std::string_view for_each_jpeg_segment(
    std::string_view bytes,
    const std::function<void(std::uint32_t marker, std::string_view data)>& visit);

/// The data of the first chunk with this name. It is empty if there is none.
std::string_view find_webp_chunk(std::string_view bytes, std::string_view name);

}  // namespace retrofx::media
