#include "media/read/image/still.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <stb_image.h>

#include "io/bytes.h"
#include "media/av/decoder.h"
#include "media/av/demuxer.h"
#include "media/color/embedded_profile.h"
#include "media/color/to_rgba.h"
#include "media/integrity/gif_outline.h"
#include "media/read/image/cmyk.h"
#include "media/read/image/image_decoder.h"
#include "media/read/image/still_header.h"
#include "media/read/unsupported_format.h"

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace retrofx::media {
namespace {

Image decode_with_stb(const InputFile& file, std::string_view bytes, const StillHeader& header) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    Size size;
    void* pixels = nullptr;
    if (header.is_16_bit) {
        pixels = stbi_load_16_from_memory(data, length, &size.width, &size.height, nullptr, 4);
    } else {
        pixels = stbi_load_from_memory(data, length, &size.width, &size.height, nullptr, 4);
    }
    const std::unique_ptr<void, void (*)(void*)> owner(pixels, stbi_image_free);
    if (pixels == nullptr || size != header.size) refuse(file, "it is damaged");

    Image image(size, header.is_16_bit ? PixelFormat::Rgba16 : PixelFormat::Rgba8);
    std::memcpy(image.row(0), pixels, image.bytes().size());
    return image;
}

const char* decoder_name(StillKind kind) {
    switch (kind) {
        case StillKind::Gif: return "gif";
        case StillKind::Jpeg: return "mjpeg";
        case StillKind::Bmp: return "bmp";
        case StillKind::Tga: return "targa";
        case StillKind::Tiff: return "tiff";
        default: return "qoi";
    }
}

bool has_no_alpha_set(const AVFrame& bgra) {
    for (std::ptrdiff_t y = 0; y < bgra.height; ++y) {
        const std::uint8_t* row = bgra.data[0] + y * bgra.linesize[0];
        for (std::ptrdiff_t x = 0; x < bgra.width; ++x) {
            if (row[4 * x + 3] != 0) return false;
        }
    }
    return true;
}

/// Corrects a TGA's pixel format, which libav chooses from the bit depth alone.
void fix_tga_format(AVFrame& frame, std::string_view bytes) {
    const bool is_grey = (number_at(bytes, 2, 1, Endian::Little) & 7U) == 3;
    const bool states_alpha = (number_at(bytes, 17, 1, Endian::Little) & 15U) != 0;
    if (is_grey && frame.format == AV_PIX_FMT_RGB555LE) frame.format = AV_PIX_FMT_YA8;
    // Some writers store alpha without declaring it, and others leave the byte at 0.
    if (!states_alpha && frame.format == AV_PIX_FMT_BGRA && has_no_alpha_set(frame)) {
        frame.format = AV_PIX_FMT_BGR0;
    }
}

/// Returns libav's status. A JPEG is decoded at low resolution, which still validates all its data.
int decode_into(AVFrame& frame, const InputFile& file, std::string_view bytes, StillKind kind) {
    silence_libav();
    const AVCodec* decoder = avcodec_find_decoder_by_name(decoder_name(kind));
    if (decoder == nullptr) {
        refuse(file, fmt::format("this system's FFmpeg has no {} decoder", decoder_name(kind)));
    }
    const AvPacket packet = make_packet();
    if (av_new_packet(packet.get(), static_cast<int>(bytes.size())) < 0) throw std::bad_alloc();
    std::memcpy(packet->data, bytes.data(), bytes.size());

    const AvCodec codec = make_strict_decoder(*decoder);
    codec->lowres = decoder->max_lowres;
    int status = avcodec_open2(codec.get(), decoder, nullptr);
    if (status >= 0) status = send_strictly(*codec, *packet);
    return status >= 0 ? avcodec_receive_frame(codec.get(), &frame) : status;
}

Image decode_with_libav(const InputFile& file, std::string_view bytes, StillKind kind) {
    const AvFrame frame = make_frame();
    if (decode_into(*frame, file, bytes, kind) < 0) {
        refuse(file, "it is cut short, damaged, or past the limit on an image's size");
    }
    check_size(file, {frame->width, frame->height});
    if (kind == StillKind::Tga) fix_tga_format(*frame, bytes);
    const int depth = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame->format))->comp[0].depth;
    return to_rgba(*frame, depth > 8 ? PixelFormat::Rgba16 : PixelFormat::Rgba8);
}

/// libav decodes a JPEG-compressed TIFF to garbage without reporting an error.
void refuse_jpeg_in_tiff(const InputFile& file, std::string_view bytes) {
    constexpr std::uint32_t kCompressionTag = 0x103, kOldJpeg = 6, kJpeg = 7;
    const std::uint32_t compression = tiff_value(bytes, kCompressionTag);
    if (compression != kOldJpeg && compression != kJpeg) return;
    refuse(file, "a TIFF with JPEG compression is not supported; save it with LZW, or as PNG");
}

template <typename Channel>
void unpremultiply(Image& image) {
    constexpr std::uint32_t kMax = std::numeric_limits<Channel>::max();
    auto* pixel = image.row<Channel>(0);
    for (std::int64_t left = image.size().area(); left > 0; --left, pixel += 4) {
        const std::uint32_t alpha = pixel[3];
        for (int c = 0; c < 3 && alpha > 0; ++c) {
            pixel[c] = static_cast<Channel>(std::min((pixel[c] * kMax + alpha / 2) / alpha, kMax));
        }
    }
}

/// libav returns premultiplied alpha, which macOS writes, as if it were straight.
Image decode_tiff(const InputFile& file, std::string_view bytes) {
    constexpr std::uint32_t kExtraSamplesTag = 0x152, kAssociatedAlpha = 1;
    refuse_jpeg_in_tiff(file, bytes);
    Image image = decode_with_libav(file, bytes, StillKind::Tiff);
    if (tiff_value(bytes, kExtraSamplesTag) == kAssociatedAlpha) {
        const bool is_deep = image.format() == PixelFormat::Rgba16;
        (is_deep ? unpremultiply<std::uint16_t> : unpremultiply<std::uint8_t>)(image);
    }
    return image;
}

Image decode(const InputFile& file, std::string_view bytes, StillKind kind,
             const StillHeader& header) {
    if (kind == StillKind::Tiff) return decode_tiff(file, bytes);
    check_still_header(file, header);
    if (kind == StillKind::Gif && !read_gif_outline(file).is_whole) refuse(file, "it is cut short");
    // stb_image smooths chroma as viewers do, but conceals damage, so libav validates the file.
    if (kind == StillKind::Jpeg &&
        decode_into(*make_frame(), file, bytes, kind) == AVERROR_INVALIDDATA) {
        refuse(file, "it is damaged");
    }
    const bool is_for_stb = kind == StillKind::Png || kind == StillKind::Jpeg;
    return is_for_stb ? decode_with_stb(file, bytes, header) : decode_with_libav(file, bytes, kind);
}

/// The ink values of a CMYK JPEG or TIFF, or nullopt for any other image.
std::optional<Image> decode_cmyk(const InputFile& file, std::string_view bytes, StillKind kind) {
    if (kind == StillKind::Jpeg) return decode_cmyk_jpeg(bytes);
    const auto tiff = kind == StillKind::Tiff ? cmyk_tiff_as_rgba(bytes) : std::nullopt;
    return tiff ? std::optional(decode_with_libav(file, *tiff, kind)) : std::nullopt;
}

Image to_srgb_at_own_depth(Image image, const ColorProfile& profile, const InputFile& file) {
    const PixelFormat format = image.format();
    return to_srgb(std::move(image), profile, format, file);
}

}  // namespace

Image read_still(const std::filesystem::path& path, ProfileUse use) {
    const InputFile file(path);
    const auto kind = still_kind(file);
    if (!kind) refuse_as_still(file);
    const bool applies_profile = use == ProfileUse::Apply;
    if (has_image_decoder(file)) {
        const auto decoder = open_image_decoder(file);
        return to_srgb_at_own_depth(
            decoder->frame(0), applies_profile ? decoder->info().profile : ColorProfile{}, file);
    }

    const std::string bytes = read_still_bytes(file);
    const StillHeader header = read_still_header(*kind, bytes);
    Image image = decode(file, bytes, *kind, header);
    const ColorProfile profile = applies_profile ? embedded_profile(*kind, bytes) : ColorProfile{};
    const auto inks = is_cmyk(profile) ? decode_cmyk(file, bytes, *kind) : std::nullopt;
    return upright(inks ? cmyk_to_srgb(*inks, profile, file)
                        : to_srgb_at_own_depth(std::move(image), profile, file),
                   header.orientation);
}

}  // namespace retrofx::media
