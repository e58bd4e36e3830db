#pragma once

#include "effects/shader/shader_setting.h"
#include "preset/preset.h"

namespace retrofx::preset {

/// A generated preset that wraps a shader file given as PRESET.
struct BareShader {
    json::Value document;
    Request request;  ///< Each --set of a bare parameter name is redirected to the shader.
    effects::Shaders shaders;
};

/// The shader becomes the source if there is no input and it needs none. Otherwise it becomes the
/// only effect.
BareShader wrap_shader(const Request& request);

}  // namespace retrofx::preset
