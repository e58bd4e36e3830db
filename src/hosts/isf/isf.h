#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::isf {

/// A vertex shader is looked for beside `file`.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::isf
