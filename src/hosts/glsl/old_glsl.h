#pragma once

// Shadertoy and ISF code is written for anything from WebGL 1 and GLSL 1.10 on, and does not say
// which. All of it is compiled as GLSL 4.50, which allows the most.

#include <set>
#include <string>
#include <string_view>

#include "hosts/glsl/source_map.h"

namespace retrofx::hosts {

/// What `varying` means: they leave a vertex shader, and enter a fragment shader.
enum class Varyings { Out, In };

/// The start of a listing for modernised() code. A fragment shader's output is `retrofx_color`.
SourceMap modern_source_map(const json::Location& file, Varyings varyings);

/// Replaces what GLSL has since dropped, and renames what would clash with what it has gained.
/// It also applies the leniencies of lenient_glsl.h that work on tokens.
Tokens modernised(Tokens tokens, Varyings varyings);

/// What the author calls something that modernised() may have renamed.
std::string authors_name(std::string_view name);

/// Removes declarations of uniforms that the host declares itself, which people paste in to make
/// a shader run elsewhere too.
void drop_uniforms(Tokens& tokens, const std::set<std::string>& names);

/// Replaces a word, unless the code declares something of that name.
void alias(Tokens& tokens, std::string_view word, std::string_view replacement);

/// The warning for a uniform that the author declared and the format has no way to set.
std::string unset_uniform_warning(std::string_view name, const json::Location& file);

}  // namespace retrofx::hosts
