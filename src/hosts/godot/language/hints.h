#pragma once

#include "hosts/godot/language/outline.h"

namespace retrofx::hosts::godot {

/// The colour that an unbound sampler reads, if a hint specifies one.
std::optional<Vec4> blank_of(const Uniform& sampler);

/// Sets `declared`'s range from the uniform's hints and type.
void set_range(const Uniform& uniform, Declared& declared);

/// Unknown hints are only warnings, because a newer Godot may add more.
void warn_of_unknown_hints(const Uniform& uniform, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::godot
