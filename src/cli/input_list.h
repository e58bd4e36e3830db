#pragma once

#include <filesystem>
#include <set>

#include "cli/command.h"

namespace retrofx::cli {

/// The --list-inputs flag.
Argument list_inputs_argument(bool& is_given);

/// Prints the regular files among `paths`, NUL-terminated. Files inside the working folder are
/// printed as relative paths, and the others as absolute paths.
void print_inputs(const std::set<std::filesystem::path>& paths);

}  // namespace retrofx::cli
