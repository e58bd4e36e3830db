#pragma once

#include "hosts/godot/language/outline.h"

namespace retrofx::hosts::godot {

/// What becomes of the texel that a canvas item's COLOR starts as.
enum class ColorUse {
    None,     ///< COLOR does not start as one, or is replaced before anything reads it.
    Remains,  ///< Some of it may be left over, such as its alpha.
    Needed,   ///< The shader reads it, or leaves it to be drawn.
};

ColorUse color_use_of(const Outline& outline, int version);

}  // namespace retrofx::hosts::godot
