#pragma once

#include "base/image.h"

namespace retrofx::media {

inline Size rounded_up_to_even(Size picture) {
    return {(picture.width + 1) / 2 * 2, (picture.height + 1) / 2 * 2};
}

/// The size of the Gray8 image that holds a picture as 4:2:0. The picture is padded to an even
/// size by repeating its edge. Luma fills the top two thirds; under it, Cb is the left half and
/// Cr the right.
inline Size yuv420_layout(Size picture) {
    return {(picture.width + 1) / 2 * 2, (picture.height + 1) / 2 * 3};
}

/// An Rgba8 picture, shown over black, in that layout: BT.709, limited range, and each chroma
/// sample the mean of its 2x2 pixels, which is exact for pixel art at even factors.
Image to_yuv420(const Image& picture);

/// The same for a part of a picture. Its edges are at even places, or are the picture's own.
void put_yuv420(const Image& part, Offset corner, Image& planes);

}  // namespace retrofx::media
