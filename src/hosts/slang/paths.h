#pragma once

#include <filesystem>
#include <string_view>

#include "json/value.h"

namespace retrofx::hosts::slang {

/// Resolves a path relative to the file that contains it, allowing backslashes, wildcards and the
/// wrong case. Returns the path as written if there is no such file.
std::filesystem::path find_file(std::string_view written, const json::Location& holder);

}  // namespace retrofx::hosts::slang
