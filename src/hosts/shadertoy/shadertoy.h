#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::shadertoy {

/// `file` holds mainImage(), or is the JSON that Shadertoy exports.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::shadertoy
