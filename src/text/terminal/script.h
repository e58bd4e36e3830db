#pragma once

#include "base/hash.h"
#include "text/terminal/dialogue.h"
#include "text/terminal/player.h"

namespace retrofx::text {

/// The keys "script", "prompt", "wrap", "print_speed" and "typing_speed".
param::Table script_params();

/// Plays out a script. The seed moves keystrokes within each step, and never changes its length.
Recording record_script(const param::Setting& settings, Size size, Dialogue& dialogue, Seed seed);

}  // namespace retrofx::text
