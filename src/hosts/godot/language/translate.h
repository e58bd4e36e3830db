#pragma once

#include "hosts/glsl/compile.h"
#include "hosts/godot/language/screen_reads.h"

namespace retrofx::hosts::godot {

/// Translates a Godot shader to GLSL, and compiles it.
Compiled translate(const Outline& outline, const Features& features, const ScreenReads& reads);

/// The GLSL name for an author's identifier, prefixed because it may be reserved in GLSL.
std::string glsl_name(const std::string& name);

}  // namespace retrofx::hosts::godot
