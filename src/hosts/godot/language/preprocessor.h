#pragma once

#include "hosts/glsl/tokens.h"
#include "hosts/godot/resources/project.h"

namespace retrofx::hosts::godot {

struct Preprocessed {
    Tokens tokens;
    bool has_directives = false;
};

/// Runs Godot 4's preprocessor, which is like C's except that a file is included only once.
Preprocessed preprocess(const SourceFile& file, Project& project);

}  // namespace retrofx::hosts::godot
