#include "media/png_encoder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <vector>

#include <libdeflate.h>

#include "base/error.h"
#include "media/bytes.h"

namespace retrofx::media {
namespace {

/// What is subtracted from each byte, by PNG's own numbers.
enum class Filter : std::uint8_t { None = 0, Left = 1, Above = 2 };

constexpr std::array kDeflateLevels{2, 3, 6, 6, 7, 8, 9, 10, 12};

std::string deflated(std::span<const std::uint8_t> bytes, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const auto packed = std::make_unique_for_overwrite<char[]>(room);
    return {packed.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                   packed.get(), room)};
}

/// `to` needs one spare byte.
void read_row(const Image& picture, int y, std::size_t pixel_bytes, std::uint8_t* to) {
    const std::uint8_t* const from = picture.row(y);
    const std::size_t width = picture.size().width;
    if (pixel_bytes == 4) {
        std::memcpy(to, from, 4 * width);
        return;
    }
    // Four bytes are one move; the next pixel covers the alpha.
    for (std::size_t x = 0; x < width; ++x) std::memcpy(to + 3 * x, from + 4 * x, 4);
}

/// The rows from `top`, as the lines of a Gray8 image, each after its filter's number.
Image filtered(const Image& picture, int top, int rows, bool has_alpha, Filter filter) {
    const int pixel_bytes = has_alpha ? 4 : 3;
    const int row_bytes = pixel_bytes * picture.size().width;
    Image lines({row_bytes + 1, rows}, PixelFormat::Gray8);

    // Each row has a pixel of zeros to its left, and the first a row of them above it.
    std::vector<std::uint8_t> row(pixel_bytes + row_bytes + 1);
    std::vector<std::uint8_t> above(row.size());
    for (int y = 0; y < rows; ++y) {
        std::uint8_t* const own = row.data() + pixel_bytes;
        read_row(picture, top + y, pixel_bytes, own);
        const std::uint8_t* const known =
            filter == Filter::Left ? row.data() : above.data() + pixel_bytes;
        lines.row(y)[0] = static_cast<std::uint8_t>(filter);
        std::transform(own, own + row_bytes, known, lines.row(y) + 1, std::minus<std::uint8_t>());
        if (filter == Filter::Above) row.swap(above);
    }
    return lines;
}

/// Tries each on a few bands of rows. Flat art packs best unfiltered, and scanlines from the left.
Filter best_filter(const Image& picture, bool has_alpha) {
    constexpr int kBandRows = 12;
    constexpr int kBandPitch = 128;
    const int height = picture.size().height;
    const int rows = std::min(kBandRows, height);
    const auto cost = [&](Filter filter) {
        std::size_t bytes = 0;
        for (int top = (height - rows) % kBandPitch / 2; top + rows <= height; top += kBandPitch) {
            bytes += deflated(filtered(picture, top, rows, has_alpha, filter).bytes(), 2).size();
        }
        return std::pair(bytes, filter);
    };
    return std::min({cost(Filter::None), cost(Filter::Left), cost(Filter::Above)}).second;
}

}  // namespace

std::string encode_png(const Image& picture, std::size_t effort) {
    const bool has_alpha = !is_opaque(picture);
    return png_header(picture.size(), has_alpha) +
           png_chunk("IDAT", png_pixels(picture, has_alpha, effort)) + png_chunk("IEND", "");
}

std::string png_header(Size size, bool has_alpha) {
    constexpr char kBitsPerChannel = 8;
    constexpr char kRgb = 2;
    constexpr char kRgba = 6;
    return "\x89PNG\r\n\x1a\n" +
           png_chunk("IHDR", bytes_of(size.width, 4, Endian::Big) +
                                 bytes_of(size.height, 4, Endian::Big) + kBitsPerChannel +
                                 (has_alpha ? kRgba : kRgb) + std::string(3, '\0'));
}

std::string png_chunk(std::string_view name, std::string_view data) {
    std::string chunk = bytes_of(static_cast<std::uint32_t>(data.size()), 4, Endian::Big);
    chunk.reserve(data.size() + 12);
    chunk.append(name).append(data);
    chunk += bytes_of(libdeflate_crc32(0, chunk.data() + 4, chunk.size() - 4), 4, Endian::Big);
    return chunk;
}

std::string png_pixels(const Image& picture, bool has_alpha, std::size_t effort) {
    expect(picture.format() == PixelFormat::Rgba8, "an 8-bit picture");
    const Filter filter = effort == 0 ? Filter::Above : best_filter(picture, has_alpha);
    return deflated(filtered(picture, 0, picture.size().height, has_alpha, filter).bytes(),
                    kDeflateLevels.at(effort));
}

}  // namespace retrofx::media
