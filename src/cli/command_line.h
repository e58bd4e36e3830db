#pragma once

#include "cli/command.h"

namespace retrofx::cli {

/// Runs the command that the arguments name, or prints help. Throws InputError if they are wrong.
Status run_command_line(const std::vector<std::string>& arguments);

}  // namespace retrofx::cli
