#include "media/read/image/still_header.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "base/limits.h"
#include "io/bytes.h"
#include "media/av/demuxer.h"
#include "media/read/image/image_chunks.h"

namespace retrofx::media {
namespace {

using namespace std::string_view_literals;

/// The file type box names AVIF as its main brand or, in a general HEIF file, a compatible one.
bool is_avif(std::string_view head) {
    if (bytes_at(head, 4, 4) != "ftyp") return false;
    const std::string_view brands = bytes_at(head, 8, number_at(head, 0, 4, Endian::Big) - 8);
    for (std::size_t at = 0; at < brands.size(); at += 4) {
        if (brands.substr(at, 4) == "avif" || brands.substr(at, 4) == "avis") return true;
    }
    return false;
}

/// Text can start with "BM" too, so the header size must also be plausible.
bool is_bmp(std::string_view head) {
    constexpr std::uint32_t kMaxHeaderBytes = 124;
    return head.starts_with("BM") && number_at(head, 14, 4, Endian::Little) <= kMaxHeaderBytes;
}

/// TGA has no signature, so this checks that the header's fields are consistent.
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

int side_at(std::string_view data, std::size_t offset, std::size_t count, Endian endian) {
    constexpr std::uint32_t kLargest = std::numeric_limits<int>::max();
    return static_cast<int>(std::min(number_at(data, offset, count, endian), kLargest));
}

/// Reads a width and then a height, each of `count` bytes.
Size size_at(std::string_view data, std::size_t offset, std::size_t count, Endian endian) {
    return {side_at(data, offset, count, endian), side_at(data, offset + count, count, endian)};
}

StillHeader png_header(std::string_view bytes) {
    StillHeader header;
    for_each_png_chunk(bytes, [&](const PngChunk& chunk) {
        const std::string_view name = chunk.name;
        const std::string_view data = chunk.data;
        if (name == "IHDR") {
            constexpr std::uint32_t kAlphaBit = 4;
            header.size = size_at(data, 0, 4, Endian::Big);
            header.is_16_bit = number_at(data, 8, 1, Endian::Big) == 16;
            header.has_alpha = (number_at(data, 9, 1, Endian::Big) & kAlphaBit) != 0;
        } else if (name == "tRNS") {
            header.has_alpha = true;
        } else if (name == "eXIf") {
            header.orientation = exif_orientation(data);
        }
        if (name == "IHDR" || name == "PLTE" || name == "tRNS" || name == "IDAT") {
            // stb_image ignores checksums, and would show damage as stray colours.
            if (!chunk.is_intact()) return false;
        }
        header.is_whole = name == "IEND";
        return !header.is_whole;
    });
    return header;
}

StillHeader jpeg_header(std::string_view bytes) {
    constexpr std::uint32_t kFirstFrameKind = 0xffc0, kProgressive = 0xffc2, kExif = 0xffe1,
                            kLastFrameKind = 0xffcf, kHuffmanTables = 0xffc4,
                            kArithmeticTables = 0xffcc;
    StillHeader header;
    const auto read_segment = [&](std::uint32_t marker, std::string_view data) {
        if (marker == kExif && data.starts_with("Exif")) {
            header.orientation = exif_orientation(data);
        } else if (marker >= kFirstFrameKind && marker <= kLastFrameKind &&
                   marker != kHuffmanTables && marker != kArithmeticTables) {
            header.is_unsupported_jpeg =
                marker > kProgressive || number_at(data, 0, 1, Endian::Big) != 8;
            header.size = {static_cast<int>(number_at(data, 3, 2, Endian::Big)),
                           static_cast<int>(number_at(data, 1, 2, Endian::Big))};
        }
    };
    const std::string_view scans = for_each_jpeg_segment(bytes, read_segment);
    header.is_whole = scans.find("\xff\xd9") != std::string_view::npos;
    return header;
}

StillHeader bmp_header(std::string_view bytes) {
    const auto field = [&](std::size_t offset) {
        return number_at(bytes, offset, 4, Endian::Little);
    };
    constexpr std::uint32_t kOldHeaderBytes = 12, kRle8 = 1, kRle4 = 2;
    if (field(14) == kOldHeaderBytes) {
        return {.size = size_at(bytes, 18, 2, Endian::Little), .is_whole = true};
    }
    // Rows that run from the top down are given as a negative height.
    const auto height = std::abs(std::int64_t{static_cast<std::int32_t>(field(22))});
    // The decoder detects truncation only in uncompressed files, whose stated length may be wrong.
    const bool has_runs = field(30) == kRle8 || field(30) == kRle4;
    return {
        .size = {side_at(bytes, 18, 4, Endian::Little),
                 static_cast<int>(std::min<std::int64_t>(height, std::numeric_limits<int>::max()))},
        .is_whole = !has_runs || field(2) <= bytes.size()};
}

StillHeader qoi_header(std::string_view bytes) {
    return {.size = size_at(bytes, 4, 4, Endian::Big),
            .is_whole = bytes.ends_with("\0\0\0\0\0\0\0\1"sv)};
}

}  // namespace

std::optional<StillKind> still_kind(const InputFile& file) {
    const std::string head = read_part(file, 0, 64);
    if (head.starts_with(kPngSignature)) return StillKind::Png;
    if (head.starts_with("\xff\xd8\xff")) return StillKind::Jpeg;
    if (head.starts_with("GIF8")) return StillKind::Gif;
    if (head.starts_with("RIFF") && bytes_at(head, 8, 4) == "WEBP") return StillKind::WebP;
    if (is_bmp(head)) return StillKind::Bmp;
    if (head.starts_with("II*\0"sv) || head.starts_with("MM\0*"sv)) return StillKind::Tiff;
    if (head.starts_with("qoif")) return StillKind::Qoi;
    if (is_avif(head)) return StillKind::Avif;
    if (head.starts_with("\xff\x0a") || bytes_at(head, 4, 4) == "JXL ") return StillKind::JpegXl;
    if (looks_like_tga(head)) return StillKind::Tga;
    return std::nullopt;
}

StillHeader read_still_header(StillKind kind, std::string_view bytes) {
    switch (kind) {
        case StillKind::Png: return png_header(bytes);
        case StillKind::Jpeg: return jpeg_header(bytes);
        case StillKind::Tiff: return {.orientation = exif_orientation(bytes)};
        case StillKind::Bmp: return bmp_header(bytes);
        case StillKind::Qoi: return qoi_header(bytes);
        case StillKind::Tga:
            return {.size = size_at(bytes, 12, 2, Endian::Little), .is_whole = true};
        case StillKind::Gif:
            return {.size = size_at(bytes, 6, 2, Endian::Little), .is_whole = true};
        case StillKind::WebP:
        case StillKind::Avif:
        case StillKind::JpegXl: break;
    }
    return {};
}

void check_still_header(const InputFile& file, const StillHeader& header) {
    if (header.is_whole || header.size.area() > 0) check_size(file, header.size);
    if (!header.is_whole) refuse(file, "it is cut short or damaged");
    if (header.is_unsupported_jpeg) {
        refuse(
            file,
            "12-bit, lossless and arithmetic JPEG are not supported; save it as 8-bit JPEG or PNG");
    }
}

bool is_animated_png(const InputFile& file) {
    constexpr int kMaxChunksBeforePixels = 1000;
    auto at = std::ssize(kPngSignature);
    for (int i = 0; i < kMaxChunksBeforePixels; ++i) {
        const std::string chunk = read_part(file, at, kPngChunkFrame);
        const std::string_view name = bytes_at(chunk, 4, 4);
        if (name == "acTL") return number_at(chunk, 8, 4, Endian::Big) > 1;
        if (name == "IDAT" || name.empty()) break;
        at += static_cast<std::int64_t>(kPngChunkFrame + number_at(chunk, 0, 4, Endian::Big));
    }
    return false;
}

std::string read_still_bytes(const InputFile& file) {
    // The largest image, uncompressed at 16 bits, plus space for metadata.
    return file.read_all(static_cast<std::size_t>(limits::kPictureArea) * 9);
}

}  // namespace retrofx::media
