#pragma once

#include <array>

#include "base/image.h"

namespace retrofx::text {

struct Glyph {
    Image coverage{{}, PixelFormat::Gray8};  ///< May be empty.
    Offset bearing;  ///< From the pen, on the baseline, to the top left of `coverage`; y runs down.
    double advance_px = 0;  ///< An integer in a bitmap font.
    Image color{{}};  ///< A colour glyph's pixels, whose alpha is `coverage`. Otherwise empty.

    bool has_color() const { return color.size().area() > 0; }
};

/// sRGB-encoded, with straight alpha.
using Rgba8 = std::array<std::uint8_t, 4>;

/// Interpolates with premultiplied alpha.
Rgba8 mix(Rgba8 from, Rgba8 to, int share_of_255);

/// `top` composited over `below`.
inline Rgba8 over(Rgba8 top, Rgba8 below) {
    return mix(below, {top[0], top[1], top[2], 255}, top[3]);
}

/// Makes a glyph from the Rgba8 image `color`.
Glyph color_glyph(Image color, Offset bearing, double advance_px);

/// Resamples a Gray8 or Rgba8 image with a box filter. An integer factor repeats pixels exactly.
Image resized(const Image& image, Size size);

/// Draws the glyph's coverage at `pen` on a Gray8 `canvas` with a max blend. Clips at the edges.
void stamp(Image& canvas, const Glyph& glyph, Offset pen);

/// Composites a colour glyph over the Rgba8 `canvas`. Other glyphs draw nothing.
void stamp_color(Image& canvas, const Glyph& glyph, Offset pen);

}  // namespace retrofx::text
