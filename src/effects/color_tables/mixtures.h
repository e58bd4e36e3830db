#pragma once

#include "base/image.h"
#include "effects/color_tables/palette.h"

namespace retrofx::effects {

/// For each colour, the mixture of up to four of the palette's whose mean is nearest to it, and
/// of those the one with the least contrast. Below a `spread` of 1, that much of the way between
/// two colours is mixed, and the rest is flat.
///
/// A mixture is five pixels in a row: the three thresholds at which one colour gives way to the
/// next, and then the colours, from dark to light. Red counts mixtures across, and green and then
/// blue count rows, in equal steps. A ramp has one row, by lightness.
Image mixture_table(const Palette& palette, double spread);

Size mixture_table_size(const Palette& palette);

}  // namespace retrofx::effects
