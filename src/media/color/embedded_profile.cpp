#include "media/color/embedded_profile.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <libdeflate.h>

#include "io/bytes.h"
#include "media/av/libav.h"
#include "media/read/image/image_chunks.h"

namespace retrofx::media {
namespace {

using namespace std::string_view_literals;

/// The largest real profiles, which are for printers, reach about 4 MB.
constexpr std::size_t kMaxProfileBytes = std::size_t{16} << 20U;

ColorProfile invalid_profile() {
    return {.is_valid = false};
}

/// The ICC profile of `length` bytes at `offset`. It is invalid if truncated.
ColorProfile icc_at(std::string_view bytes, std::size_t offset, std::size_t length) {
    const std::string_view icc = bytes_at(bytes, offset, length);
    return icc.size() == length ? ColorProfile{.icc = std::string(icc)} : invalid_profile();
}

ColorProfile from_iccp(std::string_view data) {
    // The profile's name, a zero and the compression method come first.
    const std::string_view deflated = bytes_at(data, data.find('\0') + 2, data.size());
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        inflater(allocated(libdeflate_alloc_decompressor()), libdeflate_free_decompressor);
    for (std::size_t capacity = 4096; capacity <= kMaxProfileBytes; capacity *= 4) {
        std::string icc(capacity, '\0');
        std::size_t length = 0;
        const libdeflate_result result = libdeflate_zlib_decompress(
            inflater.get(), deflated.data(), deflated.size(), icc.data(), capacity, &length);
        if (result == LIBDEFLATE_SUCCESS) return icc_at(icc, 0, length);
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) break;
    }
    return invalid_profile();
}

ColorProfile from_cicp(std::string_view data) {
    const auto field = [&](std::size_t at) {
        return static_cast<int>(number_at(data, at, 1, Endian::Big));
    };
    if (data.size() != 4 || field(2) != AVCOL_SPC_RGB) return invalid_profile();
    ColorProfile profile = cicp_profile(field(0), field(1));
    profile.is_limited_range = field(3) == 0;
    return profile;
}

/// Either chunk may be empty.
ColorProfile from_gama_and_chrm(std::string_view gama, std::string_view chrm) {
    const auto fraction = [](std::string_view data, std::size_t index) {
        return number_at(data, 4 * index, 4, Endian::Big) / 100'000.0;
    };
    ColorProfile profile;
    Chromaticities stated{};
    for (std::size_t i = 0; i < stated.size(); ++i) stated[i] = fraction(chrm, i);
    // Some writers fill a chunk with zeros to mean "unspecified".
    const bool has_own_primaries =
        stated != Chromaticities{} &&
        !std::ranges::equal(stated, kSrgbPrimaries,
                            [](double a, double b) { return std::abs(a - b) < 0.001; });
    if (has_own_primaries) profile.primaries = stated;

    // The PNG specification has writers describe sRGB as a gamma of 1 / 2.2 with its primaries.
    // FFmpeg writes 1 / 1.961 for a frame of BT.709 video, which counts as sRGB as the video does.
    const double exponent = fraction(gama, 0);
    const bool means_srgb = !has_own_primaries && (std::abs(exponent - 1 / 2.2) < 0.005 ||
                                                   std::abs(exponent - 1 / 1.961) < 0.0005);
    if (exponent > 0 && !means_srgb) {
        profile.transfer = Transfer::Gamma;
        profile.gamma = 1 / exponent;
    }
    return profile;
}

/// The precedence is the PNG specification's: cICP, iCCP, sRGB, then gAMA with cHRM.
ColorProfile png_profile(std::string_view bytes) {
    std::map<std::string_view, std::optional<PngChunk>> chunks{
        {"cICP", {}}, {"iCCP", {}}, {"sRGB", {}}, {"gAMA", {}}, {"cHRM", {}}};
    for_each_png_chunk(bytes, [&](const PngChunk& chunk) {
        const auto found = chunks.find(chunk.name);
        if (found != chunks.end() && !found->second) found->second = chunk;
        return chunk.name != "IDAT";
    });

    const std::optional<PngChunk>& cicp = chunks["cICP"];
    if (cicp && cicp->is_intact() && from_cicp(cicp->data).is_valid) return from_cicp(cicp->data);
    if (const auto& iccp = chunks["iCCP"]) return from_iccp(iccp->data);  // zlib has a checksum.
    if (chunks["sRGB"]) return {};
    const std::optional<PngChunk>& gama = chunks["gAMA"];
    const std::optional<PngChunk>& chrm = chunks["cHRM"];
    if ((gama && !gama->is_intact()) || (chrm && !chrm->is_intact()) || (cicp && !gama && !chrm)) {
        return invalid_profile();
    }
    return from_gama_and_chrm(gama ? gama->data : "", chrm ? chrm->data : "");
}

/// A JPEG splits its profile over APP2 segments, each with its number from 1 and the total count.
ColorProfile jpeg_profile(std::string_view bytes) {
    constexpr std::uint32_t kApp2 = 0xffe2;
    constexpr std::string_view kLabel = "ICC_PROFILE\0"sv;
    std::map<std::uint32_t, std::string_view> pieces;
    std::size_t count = 0;
    for_each_jpeg_segment(bytes, [&](std::uint32_t marker, std::string_view data) {
        if (marker != kApp2 || !data.starts_with(kLabel)) return;
        pieces.emplace(number_at(data, kLabel.size(), 1, Endian::Big),
                       bytes_at(data, kLabel.size() + 2, data.size()));
        count = number_at(data, kLabel.size() + 1, 1, Endian::Big);
    });
    if (pieces.size() < count) return invalid_profile();
    ColorProfile profile;
    for (const auto& [number, piece] : pieces) profile.icc += piece;
    return profile;
}

/// A GIF stores its profile in an application extension, as length-prefixed sub-blocks.
ColorProfile gif_profile(std::string_view bytes) {
    constexpr std::string_view kLabel = "\x21\xff\x0bICCRGBG1012";
    std::size_t at = bytes.find(kLabel);
    if (at == std::string_view::npos) return {};
    ColorProfile profile;
    at += kLabel.size();
    while (const std::size_t length = number_at(bytes, at, 1, Endian::Big)) {
        profile.icc += bytes_at(bytes, at + 1, length);
        at += 1 + length;
    }
    return profile;
}

ColorProfile tiff_profile(std::string_view bytes) {
    constexpr std::uint32_t kIccTag = 0x8773;
    const std::optional<std::size_t> entry = find_tiff_entry(bytes, kIccTag);
    if (!entry) return {};
    return icc_at(bytes, number_at(bytes, *entry + 8, 4, tiff_endian(bytes)),
                  number_at(bytes, *entry + 4, 4, tiff_endian(bytes)));
}

ColorProfile bmp_profile(std::string_view bytes) {
    constexpr std::size_t kHeaderAt = 14, kVersion5Bytes = 124;
    const auto field = [&](std::size_t at) {
        return number_at(bytes, kHeaderAt + at, 4, Endian::Little);
    };
    // PROFILE_EMBEDDED is "MBED" as a little-endian number.
    if (field(0) != kVersion5Bytes || bytes_at(bytes, kHeaderAt + 56, 4) != "DEBM") return {};
    return icc_at(bytes, kHeaderAt + field(112), field(116));
}

}  // namespace

ColorProfile embedded_profile(StillKind kind, std::string_view bytes) {
    switch (kind) {
        case StillKind::Png: return png_profile(bytes);
        case StillKind::Jpeg: return jpeg_profile(bytes);
        case StillKind::Gif: return gif_profile(bytes);
        case StillKind::WebP: return {.icc = std::string(find_webp_chunk(bytes, "ICCP"))};
        case StillKind::Tiff: return tiff_profile(bytes);
        case StillKind::Bmp: return bmp_profile(bytes);
        default: return {};
    }
}

ColorProfile animation_profile(const InputFile& file) {
    const std::optional<StillKind> kind = still_kind(file);
    if (!kind) return {};
    // The profile comes before the first frame.
    const auto head_bytes = std::min(static_cast<std::size_t>(file.size()), kMaxProfileBytes);
    return embedded_profile(*kind, read_part(file, 0, head_bytes));
}

}  // namespace retrofx::media
