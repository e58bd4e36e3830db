#include "media/still.h"

#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <stb_image.h>

#include "media/bytes.h"
#include "media/demuxer.h"
#include "media/still_header.h"
#include "media/to_rgba.h"
#include "media/track_decoder.h"

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace retrofx::media {
namespace {

Image decode_with_stb(const InputFile& file, std::string_view bytes, const StillHeader& header) {
    check_size(file, header.size);
    if (!header.is_whole) refuse(file, "it is cut or damaged");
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
        case StillKind::WebP: return "webp";
        case StillKind::Bmp: return "bmp";
        case StillKind::Tga: return "targa";
        case StillKind::Tiff: return "tiff";
        default: return "qoi";
    }
}

bool is_animated_webp(std::string_view bytes) {
    constexpr std::uint32_t kAnimationBit = 2;
    return bytes_at(bytes, 8, 8) == "WEBPVP8X" &&
           (number_at(bytes, 20, 1, Endian::Little) & kAnimationBit) != 0;
}

Image decode_with_libav(const InputFile& file, std::string_view bytes, StillKind kind) {
    if (is_animated_webp(bytes)) refuse(file, "animated WebP is not read; use APNG, GIF or WebM");
    if (kind == StillKind::Gif && is_cut_gif(file)) refuse(file, "it is cut short");
    silence_libav();
    const AVCodec* decoder = avcodec_find_decoder_by_name(decoder_name(kind));
    if (decoder == nullptr) {
        refuse(file, fmt::format("this system's FFmpeg has no {} decoder", decoder_name(kind)));
    }
    const AvPacket packet = make_packet();
    if (av_new_packet(packet.get(), static_cast<int>(bytes.size())) < 0) throw std::bad_alloc();
    std::memcpy(packet->data, bytes.data(), bytes.size());

    const AvCodec codec = make_strict_decoder(*decoder);
    const AvFrame frame = make_frame();
    if (avcodec_open2(codec.get(), decoder, nullptr) < 0 ||
        avcodec_send_packet(codec.get(), packet.get()) < 0 ||
        avcodec_receive_frame(codec.get(), frame.get()) < 0) {
        refuse(file, "it is cut, damaged, or past the limit on a picture's size");
    }
    check_size(file, {frame->width, frame->height});
    if (kind == StillKind::WebP) frame->colorspace = AVCOL_SPC_BT470BG;  // At any size.
    const int depth = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame->format))->comp[0].depth;
    return to_rgba(*frame, depth > 8 ? PixelFormat::Rgba16 : PixelFormat::Rgba8);
}

}  // namespace

Image read_still(const std::filesystem::path& path) {
    const InputFile file(path);
    const auto kind = still_kind(file);
    if (!kind) refuse(file, "it is not a PNG, JPEG, GIF, WebP, BMP, TGA, TIFF or QOI picture");
    const std::string bytes = read_still_bytes(file);
    const StillHeader header = read_still_header(*kind, bytes);
    const bool is_for_stb = kind == StillKind::Png || kind == StillKind::Jpeg;
    return upright(
        is_for_stb ? decode_with_stb(file, bytes, header) : decode_with_libav(file, bytes, *kind),
        header.orientation);
}

}  // namespace retrofx::media
