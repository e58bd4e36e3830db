#pragma once

#include "hosts/godot/language/features.h"

namespace retrofx::hosts::godot {

/// Which calls need the screen's blurred levels. The tokens are the outline's own.
struct ScreenReads {
    /// The names of those calls, each texture or textureLod.
    std::set<const Token*> blurred;
    /// The screen's samplers that are also read in ways that only a driver's mipmaps can serve.
    std::set<std::string> need_mipmaps;
};

ScreenReads screen_reads_of(const Outline& outline, const Features& features);

}  // namespace retrofx::hosts::godot
