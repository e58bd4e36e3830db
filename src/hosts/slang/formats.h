#pragma once

#include <string_view>

#include "base/image.h"
#include "json/value.h"

namespace retrofx::hosts::slang {

/// `name` is Vulkan's, as `#pragma format` has it. An unknown one is an error at `location`.
PixelFormat format_named(std::string_view name, const json::Location& location);

/// Such an image cannot be filtered or shown.
bool holds_whole_numbers(PixelFormat format);

}  // namespace retrofx::hosts::slang
