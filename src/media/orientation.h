#pragma once

#include <string_view>

#include "base/image.h"

namespace retrofx::media {

/// What stands a stored picture upright: first the transposition, then the flips.
struct Orientation {
    bool transpose = false;
    bool flip_x = false;
    bool flip_y = false;

    bool operator==(const Orientation&) const = default;
};

/// A 16-bit value in a TIFF's first directory, or 0.
std::uint32_t tiff_value(std::string_view tiff, std::uint32_t tag);

/// From EXIF data, which is laid out as a TIFF file. Data that makes no sense turns nothing.
Orientation exif_orientation(std::string_view tiff);

inline Size upright(Size stored, Orientation orientation) {
    return orientation.transpose ? Size{stored.height, stored.width} : stored;
}

/// Takes Rgba8 or Rgba16.
Image upright(Image stored, Orientation orientation);

}  // namespace retrofx::media
