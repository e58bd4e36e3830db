#pragma once

#include <filesystem>
#include <set>

#include "cli/command.h"

namespace retrofx::cli {

/// --list-inputs.
Argument list_inputs_argument(bool& is_given);

/// Prints the regular files among `paths`, each ended by a NUL. Those in the working folder are
/// relative to it, and the others absolute.
void print_inputs(const std::set<std::filesystem::path>& paths);

}  // namespace retrofx::cli
