#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::effect_file {

/// Opens retrofx's own format: a JSON header in a comment, and a shade() like a built-in effect's.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::effect_file
