#pragma once

#include <vector>

#include "effects/sources/panel/painter.h"

namespace retrofx::effects::panel {

/// Fills `area` with a box for each of `shapes` (width over height), in order. They go in rows or
/// in columns, whichever bends those shapes least.
std::vector<Box> tile(Box area, const std::vector<double>& shapes);

/// The largest part of `area` that lies to one side of `taken`. All of it, if next to none does.
Box beside(Box area, Box taken);

}  // namespace retrofx::effects::panel
