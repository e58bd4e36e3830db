#pragma once

#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// A rectangle of the screen that is to be painted, row after row.
struct DirtyRect {
    Bounds bounds;
    std::vector<Weighted> goals;
    std::vector<Pixel> shown;  ///< What the clear index would leave there.

    /// The error of leaving a pixel as it is.
    float staleness(std::size_t at) const { return goals[at].error_of(color_of(shown[at])); }

    void crop(const Bounds& part);
};

/// The part that holds every pixel which is not exactly its goal.
Bounds changed_part(const DirtyRect& area);

/// The part in which painting saves more error than its bits are worth. It may be empty.
Bounds worthwhile_part(const DirtyRect& area, float lambda);

}  // namespace retrofx::gif
