#pragma once

#include <string_view>

namespace retrofx {

/// The name under which InputFile opens standard input, once spool_standard_input() has run.
constexpr std::string_view kStandardInput = "<stdin>";

/// Reads standard input to its end, into a file with no name, since readers seek. Only the command
/// line calls this, so a preset or a manifest cannot consume the stream.
void spool_standard_input();

/// A descriptor of that file, or -1 if there is none.
int spooled_standard_input();

}  // namespace retrofx
