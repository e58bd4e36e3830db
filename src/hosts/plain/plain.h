#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::plain {

/// Opens a fragment shader with main(), which gets glslViewer's uniforms and buffers.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::plain
