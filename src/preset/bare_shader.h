#pragma once

#include "effects/shader/shader_setting.h"
#include "preset/preset.h"

namespace retrofx::preset {

/// The preset that stands for a shader file given as PRESET.
struct BareShader {
    json::Value document;
    Request request;  ///< With each --set that names only a param aimed at the shader.
    effects::Shaders shaders;
};

/// The shader is the source if there is no input and it can do without one, else the one effect.
BareShader around_shader(const Request& request);

}  // namespace retrofx::preset
