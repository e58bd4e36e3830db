#pragma once

#include "effects/effect.h"
#include "effects/ops/projection.h"

namespace retrofx::effects {

/// The keys that move, scale and turn a picture.
param::Table placement_params();

/// Where those keys put the corners of a picture of `extent`, on one of `grid`.
Quad corners_of(const Builder& builder, Size extent, Size grid);

/// Onto a picture's output, from a quad in its grid pixels.
Projection projection_onto(const Picture& picture, Quad quad, const Clock& clock);

}  // namespace retrofx::effects
