#pragma once

#include "base/image.h"
#include "effects/color_tables/palette.h"

namespace retrofx::effects {

/// Builds the dither look-up table. Each entry is the mixture of up to four palette colours whose
/// mean is nearest to the entry's colour, with ties going to the lowest contrast. `spread` is the
/// fraction of the range between two colours that is dithered.
///
/// An entry is six consecutive pixels: one with the three thresholds between colours, then the
/// four colours from dark to light, and then the one colour for a plain area, which is filled in
/// only with `has_plain`. Red selects the column, and green and then blue select the row, in equal
/// steps. A ramp has one row, indexed by lightness.
Image mixture_table(const Palette& palette, double spread, bool has_plain);

Size mixture_table_size(const Palette& palette);

}  // namespace retrofx::effects
