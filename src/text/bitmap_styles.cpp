#include "text/bitmap_styles.h"

#include <algorithm>
#include <cmath>

namespace retrofx::text {
namespace {

/// Whether the empty pixels above or below this one lead into a gap one pixel wide, as in "M".
bool is_in_narrow_gap(const Image& coverage, int x, int y) {
    for (const int step : {-1, 1}) {
        for (int at = y; at >= 0 && at < coverage.size().height; at += step) {
            const std::uint8_t* row = coverage.row(at);
            if (row[x] != 0) break;
            if (row[x - 1] != 0 && row[x + 1] != 0) return true;
        }
    }
    return false;
}

}  // namespace

Glyph emboldened(const Glyph& glyph) {
    constexpr int kMargin = 2;
    const Size size{glyph.coverage.size().width + 2 * kMargin, glyph.coverage.size().height};
    Glyph bold{Image::cleared(size, PixelFormat::Gray8),
               {glyph.bearing.x - kMargin, glyph.bearing.y},
               glyph.advance_px};
    stamp(bold.coverage, glyph, {-bold.bearing.x, -bold.bearing.y});
    const Image thin = resized(bold.coverage, size);
    const int cell_start = -bold.bearing.x;
    const int last_column = cell_start + static_cast<int>(glyph.advance_px) - 1;
    for (int y = 0; y < size.height; ++y) {
        std::uint8_t* row = bold.coverage.row(y);
        for (int start = kMargin; start < size.width - kMargin; ++start) {
            if (row[start] == 0) continue;
            int end = start;
            while (row[end] != 0) ++end;
            // Widening a longer run would square off a round corner, and make "o" look like "a".
            const bool is_stem = 2 * (end - start) <= glyph.advance_px;
            if (is_stem && end < last_column && !is_in_narrow_gap(thin, end, y)) {
                row[end] = 255;
            } else if (is_stem && start > cell_start && row[start - 2] == 0 &&
                       !is_in_narrow_gap(thin, start - 1, y)) {
                row[start - 1] = 255;
            }
            start = end;
        }
    }
    return bold;
}

Glyph slanted(const Glyph& glyph, int pivot_px) {
    constexpr double kRowsPerStep = 4;
    const Size size = glyph.coverage.size();
    if (size.area() == 0) return {.advance_px = glyph.advance_px};
    const auto shift = [&](int y) {
        const double height = -(glyph.bearing.y + y + 0.5);
        return static_cast<int>(std::lround((height - pivot_px) / kRowsPerStep));
    };
    const int min = shift(size.height - 1);
    Glyph italic{Image::cleared({size.width + shift(0) - min, size.height}, PixelFormat::Gray8),
                 {glyph.bearing.x + min, glyph.bearing.y},
                 glyph.advance_px};
    for (int y = 0; y < size.height; ++y) {
        std::copy_n(glyph.coverage.row(y), size.width, italic.coverage.row(y) + shift(y) - min);
    }
    return italic;
}

}  // namespace retrofx::text
