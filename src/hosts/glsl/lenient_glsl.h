#pragma once

// What browsers and common drivers do beyond the letter of GLSL, and authors have come to rely on.

#include "hosts/glsl/compile.h"

namespace retrofx::hosts {

/// Gives numbers, vectors and matrices that are declared without a value the value 0. compile()
/// does so once for each call of a function, but in a loop it must happen each time round.
void zero_declarations(Tokens& tokens);

/// Takes `const` from what is worked out with functions that glslang cannot fold.
void relax_constants(Tokens& tokens);

/// Lets a macro be defined again with another meaning.
Tokens with_macros_redefinable(Tokens tokens);

/// Makes pow() right for a negative number and a whole exponent, where GLSL leaves it undefined.
Compiled with_whole_powers(Compiled compiled);

}  // namespace retrofx::hosts
