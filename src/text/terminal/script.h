#pragma once

#include "base/hash.h"
#include "text/terminal/dialogue.h"
#include "text/terminal/player.h"

namespace retrofx::text {

/// The keys "script", "prompt", "wrap", "print_speed" and "typing_speed".
param::Table script_params();

/// Converts a script to a recording. The seed varies keystroke times, but not a step's duration.
Recording record_script(const param::Setting& settings, Size size, Dialogue& dialogue, Seed seed);

}  // namespace retrofx::text
