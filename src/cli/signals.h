#pragma once

#include <string_view>

namespace retrofx::cli {

/// Installs handlers so that any exit other than SIGKILL prints its cause and removes temporary
/// files.
void handle_signals();

/// The message for the first signal, such as "interrupted by SIGTERM". Async-signal-safe.
std::string_view interruption();

}  // namespace retrofx::cli
