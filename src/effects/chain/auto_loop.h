#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

bool has_auto_loop(const param::Setting& preset);

/// Resolves `"loop": "auto"` in a copy of a preset's settings, and states the choice. If the
/// footage has a loop, the copy is trimmed to it and has `"loop": true`. Otherwise it fades.
param::Setting with_loop_chosen(param::Setting preset, const Canvas& canvas, Scene& scene);

}  // namespace retrofx::effects
