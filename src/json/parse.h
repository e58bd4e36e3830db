#pragma once

#include <filesystem>
#include <string_view>

#include "json/value.h"

namespace retrofx::json {

/// Parses JSON, allowing comments, trailing commas and a byte order mark. A duplicate key is an
/// error. `first_line` is the line number at which the text starts, for JSON Lines files.
Value parse(std::string_view text, const Origin& origin, int first_line = 1);

Value parse_file(const std::filesystem::path& path);

}  // namespace retrofx::json
