#pragma once

#include <optional>
#include <string>

#include "base/geometry.h"
#include "json/value.h"

namespace retrofx::param {

/// Reads [width, height] or "WxH". An omitted side, as in "640x", is 0. Returns nullopt for any
/// other form, and throws if the size exceeds the limits.
std::optional<Size> read_size(const json::Value& value);

/// Throws at `location` if an image of this size exceeds the limits.
void check_size(double width, double height, const json::Location& location);

}  // namespace retrofx::param
