#pragma once

#include "hosts/godot/language/features.h"

namespace retrofx::hosts::godot {

/// The texture calls that need the screen's blurred mip levels. Tokens point into the outline.
struct ScreenReads {
    /// The function name token of each such call: texture or textureLod.
    std::set<const Token*> blurred;
    /// The screen samplers that are also read in ways that need real GL mipmaps.
    std::set<std::string> need_mipmaps;
};

ScreenReads screen_reads_of(const Outline& outline, const Features& features);

}  // namespace retrofx::hosts::godot
