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

/// The sRGB transfer function and its inverse.
double to_linear(double encoded);
double to_encoded(double light);

}  // namespace retrofx
