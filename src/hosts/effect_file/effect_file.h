#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::effect_file {

/// retrofx's own format: a table in a comment, and a shade() as built-in effects have.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::effect_file
