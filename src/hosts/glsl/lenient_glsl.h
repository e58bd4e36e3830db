#pragma once

// Emulates non-standard behaviour of browsers and common drivers that shader authors rely on.

#include "hosts/glsl/compile.h"

namespace retrofx::hosts {

/// Zero-initialises scalars, vectors and matrices that have no initialiser. compile() does so once
/// per function call, but inside a loop it must happen on every iteration.
void zero_declarations(Tokens& tokens);

/// Removes `const` from variables whose initialisers call functions that glslang cannot fold.
void relax_constants(Tokens& tokens);

/// Allows a macro to be redefined, by inserting #undef.
Tokens with_macros_redefinable(Tokens tokens);

/// Defines pow() for a negative base and an integer exponent, which GLSL leaves undefined.
Compiled with_integer_powers(Compiled compiled);

}  // namespace retrofx::hosts
