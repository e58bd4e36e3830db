#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

// The steps by which a source's "fit" brings a picture to another shape. `source` is the source's
// builder.

/// Crops to `cells` of the grid, around the source's "focus". They are then shown at `shown`.
Picture cropped_to_cells(const Builder& source, const Picture& picture, Size cells, Size shown);

/// Centres the picture between transparent bars.
Picture padded(const Builder& source, const Picture& picture, Size size);

/// Centres the picture between bars that show a dim, blurred copy of it.
Picture padded_with_blur(const Builder& source, const Picture& picture, Size size);

}  // namespace retrofx::effects
