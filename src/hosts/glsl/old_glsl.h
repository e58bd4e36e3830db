#pragma once

// Shadertoy and ISF code targets any version from WebGL 1 and GLSL 1.10 on, without stating which.
// All of it is compiled as GLSL 4.50, the most permissive version.

#include <set>
#include <string>
#include <string_view>

#include "hosts/glsl/source_map.h"

namespace retrofx::hosts {

/// What `varying` becomes: `out` in a vertex shader, and `in` in a fragment shader.
enum class Varyings { Out, In };

/// A source map with the prelude for modernised() code. The fragment output is `retrofx_color`.
SourceMap modern_source_map(const json::Location& file, Varyings varyings);

/// Replaces features that GLSL has removed, and renames identifiers that clash with newer ones.
/// Also applies the token-level rewrites of lenient_glsl.h.
Tokens modernised(Tokens tokens, Varyings varyings);

/// Makes the first `out vec4` that a fragment shader declares its `gl_FragColor`.
void adopt_color_output(Tokens& tokens);

/// Returns the original name of an identifier that modernised() may have renamed.
std::string authors_name(std::string_view name);

/// Removes declarations of uniforms that the host already declares. Authors add them so that a
/// shader also runs in other players.
void drop_uniforms(Tokens& tokens, const std::set<std::string>& names);

/// Replaces a word, unless the code declares something of that name.
void alias(Tokens& tokens, std::string_view word, std::string_view replacement);

/// The warning for a uniform that the author declared and the format has no way to set.
std::string unset_uniform_warning(std::string_view name, const json::Location& file);

}  // namespace retrofx::hosts
