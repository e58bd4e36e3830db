#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace retrofx::hosts {

bool starts_as_json(std::string_view text);

/// Returns the contents of the first block comment that starts with a brace. The preceding text is
/// replaced by spaces, so that lines and columns match the file's.
std::optional<std::string> header_comment(std::string_view code);

}  // namespace retrofx::hosts
