#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::transition {

/// Opens a file in the format of gl-transitions.
Shader open(const SourceFile& file);

/// The values of a transition in shaders/transitions/. This does not compile it.
param::Table built_in_values(const std::string& name);

/// Compiles that transition on first use.
const Shader& built_in(const std::string& name);

}  // namespace retrofx::hosts::transition
