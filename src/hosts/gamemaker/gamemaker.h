#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::gamemaker {

/// The comment between the two shaders of a .shader file.
constexpr std::string_view kShaderMarker = "_YOYO_SHADER_MARKER_";

/// Opens a .fsh with the .vsh beside it, or a .shader of GameMaker: Studio that holds both.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::gamemaker
