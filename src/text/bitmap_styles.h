#pragma once

// Synthetic bold and italic for bitmap fonts, which seldom include them. Coverage stays 0 or 255.

#include "text/glyph.h"

namespace retrofx::text {

/// Widens each stem by a pixel, on a side where that closes no gap within or between letters.
Glyph emboldened(const Glyph& glyph);

/// Leans a glyph to the right. The row `pivot_px` above the baseline stays in place.
Glyph slanted(const Glyph& glyph, int pivot_px);

}  // namespace retrofx::text
