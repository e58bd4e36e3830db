#pragma once

#include <array>

namespace retrofx {

/// Conversions between linear sRGB and Björn Ottosson's Oklab.
std::array<double, 3> oklab_from_linear(const std::array<double, 3>& light);
std::array<double, 3> linear_from_oklab(const std::array<double, 3>& lab);

}  // namespace retrofx
