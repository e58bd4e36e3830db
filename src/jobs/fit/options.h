#pragma once

#include <vector>

#include "jobs/fit/brief.h"

namespace retrofx::jobs::fit {

/// The sizes that the limits allow, from the largest down. Throws InputError if there is none.
std::vector<Size> sizes_for(const Brief& brief);

/// The strides that the limits allow, from the least up. Throws InputError if the clip is too long.
std::vector<int> strides_for(const Brief& brief);

}  // namespace retrofx::jobs::fit
