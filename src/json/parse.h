#pragma once

#include <filesystem>
#include <string_view>

#include "json/value.h"

namespace retrofx::json {

/// Reads JSON as people type it: comments, trailing commas and a byte order mark are fine.
/// A duplicate key is an error. `first_line` suits a file that holds one value a line.
Value parse(std::string_view text, const Origin& origin, int first_line = 1);

Value parse_file(const std::filesystem::path& path);

}  // namespace retrofx::json
