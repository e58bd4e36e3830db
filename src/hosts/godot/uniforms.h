#pragma once

#include "hosts/godot/node.h"
#include "hosts/godot/resources/material.h"
#include "hosts/shader.h"

namespace retrofx::hosts::godot {

/// Gives each uniform its row in `shader` and its slot in `node`, with the value that its default,
/// the material or the project has for it.
void add_uniforms(const Outline& outline, const Material& material, Project& project, Node& node,
                  Shader& shader);

}  // namespace retrofx::hosts::godot
