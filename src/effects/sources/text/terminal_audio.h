#pragma once

#include "effects/effect.h"
#include "text/terminal/player.h"

namespace retrofx::effects {

/// A click for each key, a blip for printed text, and a beep for each BEL. `speed` is the
/// recording's playback speed.
media::Audio terminal_audio(const text::Recording& recording, double speed, const Builder& builder);

}  // namespace retrofx::effects
