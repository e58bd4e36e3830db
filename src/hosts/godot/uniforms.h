#pragma once

#include "hosts/godot/node.h"
#include "hosts/godot/resources/material.h"
#include "hosts/shader.h"

namespace retrofx::hosts::godot {

/// Adds each uniform to `shader`'s parameters and `node`'s slots, with its value from the shader's
/// default, the material or the project.
void add_uniforms(const Outline& outline, const Material& material, Project& project, Node& node,
                  Shader& shader);

}  // namespace retrofx::hosts::godot
