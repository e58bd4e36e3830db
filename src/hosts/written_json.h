#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace retrofx::hosts {

bool starts_as_json(std::string_view text);

/// What is in the first /* comment */ that starts with a brace. Blanks stand for all before it, so
/// that its lines and columns are the file's.
std::optional<std::string> header_comment(std::string_view code);

}  // namespace retrofx::hosts
