#pragma once

#include <span>
#include <vector>

#include "analysis/clip.h"
#include "gif/pixel.h"

namespace retrofx::analysis {

/// The opaque colours at a lattice of points, in a few frames that are spread over the whole clip.
std::vector<gif::Pixel> sample_colors(const Clip& clip);

/// Up to `count` colours that stand for the samples. There is at least one.
std::vector<gif::Pixel> fit_palette(std::span<const gif::Pixel> samples, std::size_t count);

}  // namespace retrofx::analysis
