#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"

namespace retrofx {

/// Parses "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a CSS name to sRGB-encoded RGBA from 0 to 1.
std::optional<Vec4> parse_color(std::string_view text);

std::vector<std::string> css_color_names();

/// The constants of the sRGB transfer function, from IEC 61966-2-1.
namespace srgb {
constexpr double kGamma = 2.4;
constexpr double kScale = 1.055;
constexpr double kOffset = 0.055;
constexpr double kToeSlope = 12.92;  ///< The toe is the linear segment near black.
constexpr double kToeEndEncoded = 0.04045;
constexpr double kToeEndLinear = 0.0031308;
}  // namespace srgb

/// The sRGB transfer function and its inverse.
double to_linear(double encoded);
double to_encoded(double light);

}  // namespace retrofx
