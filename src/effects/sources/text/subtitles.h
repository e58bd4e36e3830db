#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// A preset's key "subtitles".
param::Spec subtitles_spec();

/// Draws a preset's "subtitles" over its finished picture, at the output's resolution. By default
/// they leave the bottom to a caption, if there is one.
Picture with_subtitles(const param::Setting& subtitles, const Picture& picture, Scene& scene,
                       const Clock& clock, bool has_caption);

}  // namespace retrofx::effects
