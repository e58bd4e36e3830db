#pragma once

#include "hosts/godot/language/preprocessor.h"

namespace retrofx::hosts::godot {

/// 3 or 4, by the words that only one of them knows. Nothing if the code could be either's.
std::optional<int> version_of_code(const Preprocessed& code);

/// The same by what is round it: its file's ending, its material, or its project. Else 4.
int version_of_surroundings(const SourceFile& code, const Document* material, Project& project);

}  // namespace retrofx::hosts::godot
