#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::slang {

/// `file` is a .slangp preset, or one .slang shader.
Shader open(const SourceFile& file);

}  // namespace retrofx::hosts::slang
