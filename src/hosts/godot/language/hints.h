#pragma once

#include "hosts/godot/language/outline.h"

namespace retrofx::hosts::godot {

/// What a hint says that an unbound sampler reads.
std::optional<Vec4> blank_of(const Uniform& sampler);

/// Sets the range that its hints and its type allow.
void set_range(const Uniform& uniform, Declared& declared);

/// A newer Godot may have more hints, so these are not errors.
void warn_of_unknown_hints(const Uniform& uniform, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::godot
