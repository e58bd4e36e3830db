#pragma once

#include <string_view>

namespace retrofx::cli {

/// Sees that however the program ends, short of SIGKILL, it names the cause and leaves no litter.
void handle_signals();

/// "interrupted by SIGTERM". Safe in a signal handler.
std::string_view interruption();

}  // namespace retrofx::cli
