#pragma once

#include "effects/color_tables/palette.h"
#include "effects/effect.h"

namespace retrofx::effects {

/// Dithers a picture at its grid's size by dot diffusion (Knuth, 1987). An error travels only a few
/// pixels, so motion in one place leaves the dots elsewhere as they were. `noise` is a tile of blue
/// noise.
Picture diffused(const Builder& builder, const Picture& cells, const Palette& palette,
                 ImageId noise);

}  // namespace retrofx::effects
