#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace retrofx::param {

/// Maps progress from 0 to 1 onto the share of the way that is covered.
using Easing = double (*)(double progress);

/// Null for an unknown name.
Easing find_easing(std::string_view name);

std::vector<std::string> easing_names();

}  // namespace retrofx::param
