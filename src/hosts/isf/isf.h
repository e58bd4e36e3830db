#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::isf {

/// Opens an ISF shader, with the vertex shader beside `file` if there is one.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::isf
