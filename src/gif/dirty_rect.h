#pragma once

#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// A screen rectangle to repaint, with each pixel's target colour in row-major order.
struct DirtyRect {
    Bounds bounds;
    std::vector<Weighted> goals;
    std::vector<Pixel> shown;      ///< The current screen, which the transparent index keeps.
    std::vector<float> staleness;  ///< The weighted error if the pixel is not repainted.

    /// Sets `staleness` from the goals and the screen, for `count` pixels.
    void measure(std::size_t first, std::size_t count);

    bool is_glaring(std::size_t at) const {
        return staleness[at] > kGlaringError * goals[at].weight();
    }

    void crop(const Bounds& part);
};

/// The bounds of all pixels that differ from their target colour.
Bounds changed_part(const DirtyRect& area);

/// The bounds within which repainting saves more error than lambda * bits. They may be empty.
Bounds worthwhile_part(const DirtyRect& area, float lambda);

}  // namespace retrofx::gif
