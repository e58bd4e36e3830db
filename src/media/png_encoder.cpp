#include "media/png_encoder.h"

#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include <libdeflate.h>

#include "base/error.h"

namespace {

constexpr int kDeflateLevel = 2;

/// Returns memory for stb to free, or null if there is none.
unsigned char* compress(const unsigned char* bytes, int count, int* packed_count, int /*level*/) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(kDeflateLevel);
    if (compressor == nullptr) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor, count);
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed != nullptr) {
        *packed_count =
            static_cast<int>(libdeflate_zlib_compress(compressor, bytes, count, packed, room));
    }
    libdeflate_free_compressor(compressor);
    return packed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(bytes, count) libdeflate_crc32(0, bytes, count)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

namespace retrofx::media {
namespace {

/// Left to itself, stb tries all five filters on every row, which takes longer than compressing.
constexpr int kRowAboveFilter = 2;

struct Free {
    void operator()(unsigned char* bytes) const { std::free(bytes); }
};

std::unique_ptr<std::uint8_t[]> without_alpha(const Image& picture) {
    const std::size_t count = picture.size().area();
    auto rgb = std::make_unique_for_overwrite<std::uint8_t[]>(3 * count + 1);
    const std::uint8_t* const from = picture.row(0);
    std::uint8_t* const to = rgb.get();
    // Four bytes are one move; the next pixel covers the alpha.
    for (std::size_t index = 0; index < count; ++index) {
        std::memcpy(to + 3 * index, from + 4 * index, 4);
    }
    return rgb;
}

}  // namespace

std::string encode_png(const Image& picture) {
    expect(picture.format() == PixelFormat::Rgba8, "an 8-bit picture");
    [[maybe_unused]] static const int set_once = stbi_write_force_png_filter = kRowAboveFilter;

    const auto rgb = is_opaque(picture) ? without_alpha(picture) : nullptr;
    int count = 0;
    const std::unique_ptr<unsigned char, Free> file(
        stbi_write_png_to_mem(rgb ? rgb.get() : picture.row(0), 0, picture.size().width,
                              picture.size().height, rgb ? 3 : 4, &count));
    if (!file) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(file.get()), static_cast<std::size_t>(count)};
}

}  // namespace retrofx::media
