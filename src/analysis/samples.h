#pragma once

#include <vector>

#include "analysis/clip.h"

namespace retrofx::analysis {

/// The luma of a few frames of a clip's area, as Gray8 images of one size.
using Samples = std::vector<Image>;

/// Prefers frames that are quick to decode. It leaves out black frames, and stops at damage, which
/// the render reports if it gets that far. The result may therefore be empty.
Samples sample_frames(const Clip& clip);

}  // namespace retrofx::analysis
