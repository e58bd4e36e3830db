#pragma once

#include <optional>
#include <string_view>

#include "base/image.h"
#include "io/bytes.h"

namespace retrofx::media {

/// The transform that makes a stored image upright: first the transposition, then the flips.
struct Orientation {
    bool transpose = false;
    bool flip_x = false;
    bool flip_y = false;

    bool operator==(const Orientation&) const = default;
};

inline Orientation turned_anticlockwise(int quarter_turns) {
    const int turns = quarter_turns % 4;
    return {.transpose = turns % 2 == 1, .flip_x = turns >= 2, .flip_y = turns == 1 || turns == 2};
}

inline Endian tiff_endian(std::string_view tiff) {
    return tiff.starts_with("MM") ? Endian::Big : Endian::Little;
}

/// The offset of a tag's entry in a TIFF's first directory.
std::optional<std::size_t> find_tiff_entry(std::string_view tiff, std::uint32_t tag);

/// A 16-bit value in a TIFF's first directory, or 0.
std::uint32_t tiff_value(std::string_view tiff, std::uint32_t tag);

/// Reads the orientation from EXIF data, which has TIFF's layout. Invalid data gives the identity.
Orientation exif_orientation(std::string_view tiff);

inline Size upright(Size stored, Orientation orientation) {
    return orientation.transpose ? Size{stored.height, stored.width} : stored;
}

/// Applies an orientation to an Rgba8 or Rgba16 image.
Image upright(Image stored, Orientation orientation);

}  // namespace retrofx::media
