#pragma once

#include "hosts/compile.h"
#include "hosts/godot/features.h"

namespace retrofx::hosts::godot {

struct Translated {
    Compiled compiled;
    /// The screen's samplers that are read other than through its blurred levels.
    std::set<std::string> plainly_read;
};

Translated translate(const Outline& outline, const Features& features);

/// What the GLSL calls one of the author's names, which may be one of GLSL's own words.
std::string glsl_name(const std::string& name);

}  // namespace retrofx::hosts::godot
