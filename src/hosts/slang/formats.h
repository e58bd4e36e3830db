#pragma once

#include <string_view>

#include "base/image.h"
#include "json/value.h"

namespace retrofx::hosts::slang {

/// Looks up a Vulkan format name from `#pragma format`. Throws at `location` if it is unknown.
PixelFormat format_named(std::string_view name, const json::Location& location);

/// Integer formats cannot be filtered or displayed.
bool is_integer_format(PixelFormat format);

}  // namespace retrofx::hosts::slang
