#pragma once

#include "hosts/files.h"
#include "hosts/glsl/tokens.h"
#include "hosts/shader.h"

namespace retrofx::hosts::love {

/// Opens a LÖVE shader, which has effect(), position() or both.
Shader open(const SourceFile& file);

bool has_entry_point(const Tokens& code);

}  // namespace retrofx::hosts::love
