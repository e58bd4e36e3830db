#pragma once

#include <optional>

#include "analysis/pixel_grid.h"
#include "analysis/samples.h"

namespace retrofx::analysis {

/// The grid of enlarged pixel art in the samples' `content`. It is absent unless nearly all the
/// detail of every sample follows it.
std::optional<PixelGrid> find_grid(const Samples& samples, Rect content);

}  // namespace retrofx::analysis
