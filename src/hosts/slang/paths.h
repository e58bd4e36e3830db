#pragma once

#include <filesystem>
#include <string_view>

#include "json/value.h"

namespace retrofx::hosts::slang {

/// The file that a path means, from the folder of the file that holds it. It may have backslashes,
/// wildcards and the wrong capitals. If no such file is there, this is the path as written.
std::filesystem::path find_file(std::string_view written, const json::Location& holder);

}  // namespace retrofx::hosts::slang
