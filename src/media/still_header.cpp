#include "media/still_header.h"

#include <algorithm>
#include <limits>

#include <libdeflate.h>

#include "base/limits.h"
#include "media/bytes.h"

namespace retrofx::media {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t kPngChunkFrame = 12;  // Length and name before the data, a checksum after.

/// TGA has no signature, only a header whose fields must make sense together.
bool looks_like_tga(std::string_view head) {
    const auto field = [&](std::size_t offset, std::size_t count) {
        return number_at(head, offset, count, Endian::Little);
    };
    constexpr std::uint32_t kRunLengths = 8;
    const std::uint32_t type = field(2, 1) & ~kRunLengths;
    const std::uint32_t bits = field(16, 1);
    const bool is_paletted = field(1, 1) == 1 && type == 1;
    const bool is_direct = field(1, 1) == 0 && (type == 2 || type == 3) && field(5, 2) == 0;
    return (is_paletted || is_direct) && field(12, 2) > 0 && field(14, 2) > 0 &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

int png_side(std::string_view data, std::size_t offset) {
    constexpr std::uint32_t kLargest = std::numeric_limits<int>::max();
    return static_cast<int>(std::min(number_at(data, offset, 4, Endian::Big), kLargest));
}

StillHeader png_header(std::string_view bytes) {
    StillHeader header;
    for (std::size_t at = kPngSignature.size(); at < bytes.size() && !header.is_whole;) {
        const std::size_t length = number_at(bytes, at, 4, Endian::Big);
        const std::string_view name = bytes_at(bytes, at + 4, 4);
        const std::string_view data = bytes_at(bytes, at + 8, length);
        if (name == "IHDR") {
            constexpr std::uint32_t kAlphaBit = 4;
            header.size = {png_side(data, 0), png_side(data, 4)};
            header.is_16_bit = number_at(data, 8, 1, Endian::Big) == 16;
            header.has_alpha = (number_at(data, 9, 1, Endian::Big) & kAlphaBit) != 0;
        } else if (name == "IDAT") {
            // stb_image checks no sums, and would show damage as stray colours.
            const std::uint32_t sum = libdeflate_crc32(0, name.data(), name.size() + data.size());
            if (sum != number_at(bytes, at + 8 + length, 4, Endian::Big)) break;
        } else if (name == "tRNS") {
            header.has_alpha = true;
        } else if (name == "eXIf") {
            header.orientation = exif_orientation(data);
        }
        header.is_whole = name == "IEND";
        at += kPngChunkFrame + length;
    }
    return header;
}

StillHeader jpeg_header(std::string_view bytes) {
    constexpr std::uint32_t kFirstFrameKind = 0xffc0, kProgressive = 0xffc2, kScan = 0xffda,
                            kExif = 0xffe1;
    StillHeader header;
    for (std::size_t at = 2; at < bytes.size();) {
        const std::uint32_t marker = number_at(bytes, at, 2, Endian::Big);
        if (marker <= 0xff00 || marker == 0xffff) {  // Padding.
            ++at;
            continue;
        }
        const std::size_t length = number_at(bytes, at + 2, 2, Endian::Big);
        const std::string_view data = bytes_at(bytes, at + 4, length - 2);
        if (marker == kExif && data.starts_with("Exif")) {
            header.orientation = exif_orientation(data);
        } else if (marker >= kFirstFrameKind && marker <= kProgressive) {
            header.size = {static_cast<int>(number_at(data, 3, 2, Endian::Big)),
                           static_cast<int>(number_at(data, 1, 2, Endian::Big))};
        } else if (marker == kScan) {
            header.is_whole = bytes.find("\xff\xd9", at) != std::string_view::npos;
            break;
        }
        at += 2 + length;
    }
    return header;
}

Orientation webp_orientation(std::string_view bytes) {
    for (std::size_t at = 12; at < bytes.size();) {
        const std::size_t length = number_at(bytes, at + 4, 4, Endian::Little);
        if (bytes_at(bytes, at, 4) == "EXIF")
            return exif_orientation(bytes_at(bytes, at + 8, length));
        at += 8 + length + length % 2;
    }
    return {};
}

}  // namespace

std::optional<StillKind> still_kind(const InputFile& file) {
    const std::string head = read_part(file, 0, 18);
    if (head.starts_with(kPngSignature)) return StillKind::Png;
    if (head.starts_with("\xff\xd8\xff")) return StillKind::Jpeg;
    if (head.starts_with("GIF8")) return StillKind::Gif;
    if (head.starts_with("RIFF") && bytes_at(head, 8, 4) == "WEBP") return StillKind::WebP;
    if (head.starts_with("BM")) return StillKind::Bmp;
    if (head.starts_with("II*\0"sv) || head.starts_with("MM\0*"sv)) return StillKind::Tiff;
    if (head.starts_with("qoif")) return StillKind::Qoi;
    if (looks_like_tga(head)) return StillKind::Tga;
    return std::nullopt;
}

StillHeader read_still_header(StillKind kind, std::string_view bytes) {
    switch (kind) {
        case StillKind::Png: return png_header(bytes);
        case StillKind::Jpeg: return jpeg_header(bytes);
        case StillKind::WebP: return {.orientation = webp_orientation(bytes)};
        case StillKind::Tiff: return {.orientation = exif_orientation(bytes)};
        default: return {};
    }
}

bool is_animated_png(const InputFile& file) {
    constexpr int kMostChunksBeforePixels = 1000;
    auto at = std::ssize(kPngSignature);
    for (int i = 0; i < kMostChunksBeforePixels; ++i) {
        const std::string chunk = read_part(file, at, kPngChunkFrame);
        const std::string_view name = bytes_at(chunk, 4, 4);
        if (name == "acTL") return number_at(chunk, 8, 4, Endian::Big) > 1;
        if (name == "IDAT" || name.empty()) break;
        at += static_cast<std::int64_t>(kPngChunkFrame + number_at(chunk, 0, 4, Endian::Big));
    }
    return false;
}

bool is_cut_gif(const InputFile& file) {
    // The last frame ends with a 0. Some writers leave out the ";" after it, and some add more.
    constexpr int kTailBytes = 64;
    const std::string tail =
        read_part(file, std::max<std::int64_t>(file.size() - kTailBytes, 0), kTailBytes);
    return !tail.ends_with('\0') && tail.find("\0;"sv) == std::string::npos;
}

std::string read_still_bytes(const InputFile& file) {
    // The largest picture, uncompressed at 16 bits, and room for what comes with it.
    return file.read_all(static_cast<std::size_t>(limits::kPictureArea) * 9);
}

}  // namespace retrofx::media
