#pragma once

#include "text/glyph.h"

namespace retrofx::text {

enum class Corners { Square, Round };

/// The glyph grown by `radius_px` on every side: each pixel takes the most coverage in reach.
Glyph thickened(const Glyph& glyph, int radius_px, Corners corners);

}  // namespace retrofx::text
