#pragma once

#include <vector>

#include "effects/sources/panel/painter.h"

namespace retrofx::effects::panel {

/// Tiles `area` with one box per aspect ratio in `shapes`, in order. It uses rows or columns,
/// whichever distorts the ratios less.
std::vector<Box> tile(Box area, const std::vector<double>& shapes);

/// Returns the largest part of `area` on one side of `taken`, or all of `area` if that is tiny.
Box beside(Box area, Box taken);

}  // namespace retrofx::effects::panel
