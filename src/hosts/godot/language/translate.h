#pragma once

#include "hosts/glsl/compile.h"
#include "hosts/godot/language/screen_reads.h"

namespace retrofx::hosts::godot {

Compiled translate(const Outline& outline, const Features& features, const ScreenReads& reads);

/// What the GLSL calls one of the author's names, which may be one of GLSL's own words.
std::string glsl_name(const std::string& name);

}  // namespace retrofx::hosts::godot
