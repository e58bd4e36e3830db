#include "media/read/image/cmyk.h"

#include <csetjmp>
#include <cstdint>
#include <cstdio>
#include <memory>

#include <jpeglib.h>

#include "base/limits.h"
#include "io/bytes.h"
#include "media/read/orientation.h"

namespace retrofx::media {
namespace {

/// libjpeg reports errors by longjmp, so this function must have no locals with destructors.
bool decompress(jpeg_decompress_struct& jpeg, std::string_view bytes, std::optional<Image>& inks) {
    std::jmp_buf on_error;
    jpeg.client_data = &on_error;
    jpeg.err->output_message = [](j_common_ptr) {};
    // NOLINTBEGIN(cert-err52-cpp,modernize-avoid-setjmp-longjmp): exceptions cannot pass through C.
    jpeg.err->error_exit = [](j_common_ptr self) {
        std::longjmp(*static_cast<std::jmp_buf*>(self->client_data), 1);
    };
    if (setjmp(on_error) != 0) return false;
    // NOLINTEND(cert-err52-cpp,modernize-avoid-setjmp-longjmp)

    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    const Size size{static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)};
    if (jpeg.out_color_space != JCS_CMYK || !limits::allows(size)) return false;
    jpeg_start_decompress(&jpeg);
    inks.emplace(size);
    while (jpeg.output_scanline < jpeg.output_height) {
        JSAMPROW row = inks->row(static_cast<int>(jpeg.output_scanline));
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    // Adobe's programs store the inks inverted, and other writers follow them.
    for (std::uint8_t& ink : inks->bytes()) ink = 255 - ink;
    return true;
}

}  // namespace

std::optional<Image> decode_cmyk_jpeg(std::string_view bytes) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(
        &jpeg, jpeg_destroy_decompress);
    std::optional<Image> inks;
    if (!decompress(jpeg, bytes, inks)) inks.reset();
    return inks;
}

std::optional<std::string> cmyk_tiff_as_rgba(std::string_view bytes) {
    constexpr std::uint32_t kPhotometricTag = 0x106, kSamplesTag = 0x115, kRgb = 2, kSeparated = 5;
    const std::optional<std::size_t> entry = find_tiff_entry(bytes, kPhotometricTag);
    if (!entry || tiff_value(bytes, kPhotometricTag) != kSeparated ||
        tiff_value(bytes, kSamplesTag) != 4) {
        return std::nullopt;
    }
    return std::string(bytes).replace(*entry + 8, 2, bytes_of(kRgb, 2, tiff_endian(bytes)));
}

}  // namespace retrofx::media
