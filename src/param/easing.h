#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace retrofx::param {

/// An easing curve, which maps progress from 0 to 1 to an interpolation factor.
using Easing = double (*)(double progress);

/// Returns null for an unknown name.
Easing find_easing(std::string_view name);

std::vector<std::string> easing_names();

}  // namespace retrofx::param
