#pragma once

#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// A screen rectangle to repaint, with each pixel's target colour in row-major order.
struct DirtyRect {
    Bounds bounds;
    std::vector<Weighted> goals;
    std::vector<Pixel> shown;  ///< The current screen, which the transparent index keeps.

    /// The weighted error if the pixel is not repainted.
    float staleness(std::size_t at) const { return goals[at].error_of(color_of(shown[at])); }

    void crop(const Bounds& part);
};

/// The bounds of all pixels that differ from their target colour.
Bounds changed_part(const DirtyRect& area);

/// The bounds within which repainting saves more error than lambda * bits. They may be empty.
Bounds worthwhile_part(const DirtyRect& area, float lambda);

}  // namespace retrofx::gif
