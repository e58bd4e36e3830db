#pragma once

#include "effects/effect.h"
#include "effects/sources/text/text_masks.h"

namespace retrofx::effects {

/// The keys "text", "timecode" and "typewriter".
param::Table wording_params();

/// Returns a function that evaluates those keys for a frame.
std::function<Wording(FrameIndex)> read_wording(const Builder& builder);

}  // namespace retrofx::effects
