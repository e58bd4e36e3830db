#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

param::Spec caption_spec();

/// Draws a preset's "caption" over its finished picture, at the output's resolution. The result
/// keeps the picture's grid.
Picture with_caption(const param::Setting& caption, const Picture& picture, Scene& scene,
                     const Clock& clock);

}  // namespace retrofx::effects
