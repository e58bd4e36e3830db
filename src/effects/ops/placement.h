#pragma once

#include "effects/effect.h"
#include "effects/ops/projection.h"

namespace retrofx::effects {

/// The keys that position, scale and rotate a picture.
param::Table placement_params();

/// Applies the placement keys to a picture of size `extent`, and returns its corners in `grid`.
Quad corners_of(const Builder& builder, Size extent, Size grid);

/// Makes a projection onto a picture's output from a quad in its grid pixels.
Projection projection_onto(const Picture& picture, Quad quad, const Clock& clock);

}  // namespace retrofx::effects
