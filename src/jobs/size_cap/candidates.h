#pragma once

#include <vector>

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::fit {

/// The sizes that the limits allow, from the largest down. Throws InputError if there is none.
std::vector<Size> sizes_for(const Brief& brief);

/// Whether the limit on the pixels of all frames together allows a size at a stride.
inline bool allows(const Brief& brief, Size size, int stride) {
    const auto frames = static_cast<double>(brief.frames_at(stride).count());
    return is_within(frames * static_cast<double>(size.area()), brief.limits.total_pixels);
}

/// The strides that the limits allow, from the least up. Throws InputError if the clip is too long.
std::vector<int> strides_for(const Brief& brief);

}  // namespace retrofx::jobs::fit
