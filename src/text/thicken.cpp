#include "text/thicken.h"

#include <cmath>

namespace retrofx::text {
namespace {

/// Dilates a glyph horizontally by one pixel on each side.
Glyph widened(const Glyph& glyph) {
    const Size size = glyph.coverage.size();
    Glyph wider{Image::cleared({size.width + 2, size.height}, PixelFormat::Gray8),
                {glyph.bearing.x - 1, glyph.bearing.y}};
    for (int x = 0; x < 3; ++x)
        stamp(wider.coverage, glyph, {x - glyph.bearing.x, -glyph.bearing.y});
    return wider;
}

}  // namespace

Glyph thickened(const Glyph& glyph, int radius_px, Corners corners) {
    const Size size = glyph.coverage.size();
    if (size.area() == 0) return {.advance_px = glyph.advance_px};
    Glyph thick{Image::cleared({size.width + 2 * radius_px, size.height + 2 * radius_px},
                               PixelFormat::Gray8),
                {glyph.bearing.x - radius_px, glyph.bearing.y - radius_px},
                glyph.advance_px};

    // The kernel's rows widen towards its middle, so one copy is widened progressively.
    Glyph wide;
    const Glyph* row = &glyph;
    int reach = 0;
    for (int rise = radius_px; rise >= 0; --rise) {
        const double chord = std::sqrt(std::pow(radius_px + 0.5, 2) - rise * rise);
        for (; reach < (corners == Corners::Round ? std::floor(chord) : radius_px); ++reach) {
            wide = widened(*row);
            row = &wide;
        }
        for (const int y : {-rise, rise}) {
            stamp(thick.coverage, *row, {-thick.bearing.x, y - thick.bearing.y});
        }
    }
    return thick;
}

}  // namespace retrofx::text
