#include "media/read/orientation.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "io/bytes.h"

namespace retrofx::media {
namespace {

template <std::size_t PixelBytes>
void copy_oriented(const Image& stored, Orientation orientation, Image& oriented) {
    const auto [width, height] = oriented.size();
    const auto row = static_cast<std::ptrdiff_t>(stored.row_bytes());
    constexpr auto kPixel = static_cast<std::ptrdiff_t>(PixelBytes);
    std::ptrdiff_t step_x = orientation.transpose ? row : kPixel;
    std::ptrdiff_t step_y = orientation.transpose ? kPixel : row;
    const std::uint8_t* corner = stored.row(0);
    if (orientation.flip_x) {
        corner += step_x * (width - 1);
        step_x = -step_x;
    }
    if (orientation.flip_y) {
        corner += step_y * (height - 1);
        step_y = -step_y;
    }
    // Copy in vertical strips, so that the rows that a transposition reads stay in the cache.
    const int strip = orientation.transpose ? 64 : width;
    for (int left = 0; left < width; left += strip) {
        const int right = std::min(left + strip, width);
        for (int y = 0; y < height; ++y) {
            std::uint8_t* out = oriented.row(y);
            for (int x = left; x < right; ++x) {
                std::memcpy(out + kPixel * x, corner + step_y * y + step_x * x, PixelBytes);
            }
        }
    }
}

}  // namespace

std::optional<std::size_t> find_tiff_entry(std::string_view tiff, std::uint32_t tag) {
    constexpr std::size_t kEntryBytes = 12;
    const Endian endian = tiff_endian(tiff);
    const std::size_t directory = number_at(tiff, 4, 4, endian);
    const std::size_t entries = number_at(tiff, directory, 2, endian);
    for (std::size_t i = 0; i < entries; ++i) {
        const std::size_t entry = directory + 2 + i * kEntryBytes;
        if (number_at(tiff, entry, 2, endian) == tag) return entry;
    }
    return std::nullopt;
}

std::uint32_t tiff_value(std::string_view tiff, std::uint32_t tag) {
    const std::optional<std::size_t> entry = find_tiff_entry(tiff, tag);
    return entry ? number_at(tiff, *entry + 8, 2, tiff_endian(tiff)) : 0;
}

Orientation exif_orientation(std::string_view tiff) {
    constexpr std::uint32_t kOrientationTag = 0x112;
    constexpr std::array<Orientation, 8> kByCode{{
        {},
        {.flip_x = true},
        {.flip_x = true, .flip_y = true},
        {.flip_y = true},
        {.transpose = true},
        {.transpose = true, .flip_x = true},
        {.transpose = true, .flip_x = true, .flip_y = true},
        {.transpose = true, .flip_y = true},
    }};
    if (tiff.starts_with("Exif")) tiff = bytes_at(tiff, 6, tiff.size());
    const std::uint32_t code = tiff_value(tiff, kOrientationTag);
    return code >= 1 && code <= kByCode.size() ? kByCode[code - 1] : Orientation{};
}

Image upright(Image stored, Orientation orientation) {
    if (orientation == Orientation{}) return stored;
    Image oriented(upright(stored.size(), orientation), stored.format());
    if (stored.format() == PixelFormat::Rgba16) {
        copy_oriented<8>(stored, orientation, oriented);
    } else {
        copy_oriented<4>(stored, orientation, oriented);
    }
    return oriented;
}

}  // namespace retrofx::media
