#pragma once

#include "text/glyph.h"

namespace retrofx::text {

enum class Corners { Square, Round };

/// Dilates a glyph: each pixel takes the maximum coverage within `radius_px`.
Glyph thickened(const Glyph& glyph, int radius_px, Corners corners);

}  // namespace retrofx::text
