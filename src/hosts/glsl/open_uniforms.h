#pragma once

// Shared by the formats whose uniforms a game or a viewer sets, and whose files say nothing of
// them.

#include <functional>

#include "hosts/glsl/compile.h"
#include "hosts/shader.h"

namespace retrofx::hosts {

/// Lists a program's uniforms and samplers in `shader`, except those for which `is_given` holds.
/// The sampler named `picture` takes the input.
void add_open_uniforms(const Compiled& compiled, const std::string& picture, Sampling sampling,
                       const std::function<bool(const std::string&)>& is_given, Shader& shader);

/// The value of such a uniform. Unless it is set, one that is named as a time or a resolution gets
/// the render's.
graph::Signal open_uniform(const Value& value, const HostContext& host);

/// Names the uniforms that are left at 0, since a game would set them.
void warn_of_unset_uniforms(const HostContext& host, const param::Table& values);

/// A shader of one pass with its origin at the top left, which is drawn as a sprite that fills the
/// output. Its GLSL gets the output's size as `retrofx_size`.
Shader sprite_shader(std::string format, const Compiled& compiled, const std::string& picture,
                     Sampling sampling);

/// A vertex shader that sets each of the fragment shader's varyings whose name shows its meaning.
SourceMap vertex_shader_for(const Tokens& fragment, const json::Location& file);

}  // namespace retrofx::hosts
