#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::shadertoy {

/// Opens a file that defines mainImage(), or a JSON export from Shadertoy.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::shadertoy
