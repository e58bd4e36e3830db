#pragma once

#include "hosts/godot/language/preprocessor.h"

namespace retrofx::hosts::godot {

/// Detects Godot 3 or 4 from version-specific words. Returns nullopt if the code is ambiguous.
std::optional<int> version_of_code(const Preprocessed& code);

/// Detects the version from the file extension, the material or the project. The default is 4.
int version_of_surroundings(const SourceFile& code, const Document* material, Project& project);

}  // namespace retrofx::hosts::godot
