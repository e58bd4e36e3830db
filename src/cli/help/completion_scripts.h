#pragma once

#include "cli/command.h"

namespace retrofx::cli {

/// Each script works both when installed in its shell's completions folder and when sourced.
std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);
std::string fish_completion(const std::vector<Command>& commands);

}  // namespace retrofx::cli
