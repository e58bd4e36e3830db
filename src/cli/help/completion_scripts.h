#pragma once

#include "cli/command.h"

namespace retrofx::cli {

/// Each script works both from its shell's folder of completions and when it is sourced.
std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);
std::string fish_completion(const std::vector<Command>& commands);

}  // namespace retrofx::cli
