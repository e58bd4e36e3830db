#pragma once

#include <vector>

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// The frame sizes that the limits allow, largest first. Throws InputError if there is none.
std::vector<Size> sizes_for(const Constraints& constraints);

/// Whether a size and a stride are within Limits::total_pixels.
inline bool allows(const Constraints& constraints, Size size, int stride) {
    const auto frames = static_cast<double>(constraints.frames_at(stride).count());
    return is_within(frames * static_cast<double>(size.area()), constraints.limits.total_pixels);
}

/// The strides that the limits allow, smallest first. Throws InputError if the clip is too long.
std::vector<int> strides_for(const Constraints& constraints);

}  // namespace retrofx::jobs::size_cap
