#pragma once

#include <optional>
#include <string>

#include "base/geometry.h"
#include "json/value.h"

namespace retrofx::param {

/// Reads [width, height] or "WxH". A side left out, as in "640x", is 0. Returns nothing for
/// another form, and throws for a size past the limits.
std::optional<Size> read_size(const json::Value& value);

/// Throws at `location` if a picture of this size is past the limits.
void check_size(double width, double height, const json::Location& location);

}  // namespace retrofx::param
