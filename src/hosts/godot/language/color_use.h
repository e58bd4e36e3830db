#pragma once

#include "hosts/godot/language/outline.h"

namespace retrofx::hosts::godot {

/// How a canvas_item shader uses the texel that COLOR is initialised with.
enum class ColorUse {
    None,     ///< COLOR is not textured, or is overwritten before it is read.
    Remains,  ///< Some channels, such as alpha, may survive.
    Needed,   ///< The shader reads the texel, or outputs it.
};

ColorUse color_use_of(const Outline& outline, int version);

}  // namespace retrofx::hosts::godot
