#pragma once

#include "preset/composition.h"

namespace retrofx::preset {

/// Composes a preset that has `"loop": "auto"`, with the loop that suits its footage.
Composition compose_with_loop_chosen(Preset preset, const scene::SizeRule& resize);

}  // namespace retrofx::preset
