#pragma once

#include "base/image.h"

namespace retrofx::media {

inline Size rounded_up_to_even(Size image) {
    return {(image.width + 1) / 2 * 2, (image.height + 1) / 2 * 2};
}

/// The size of the Gray8 image that holds a frame as 4:2:0. The frame is padded to an even size by
/// repeating its edge. Luma fills the top two thirds; below it, Cb is the left half and Cr the
/// right.
inline Size yuv420_layout(Size image) {
    return {(image.width + 1) / 2 * 2, (image.height + 1) / 2 * 3};
}

/// Converts an Rgba8 image, composited over black, to that layout in limited-range BT.709. Each
/// chroma sample is the mean of 2x2 pixels, which is exact for pixel art at even scale factors.
Image to_yuv420(const Image& image);

/// Converts such planes to the matrix of BT.601.
Image to_bt601(const Image& planes);

/// Like to_yuv420(), for one region. Its edges must be at even coordinates or at the frame's edges.
void put_yuv420(const Image& region, Offset corner, Image& planes);

}  // namespace retrofx::media
