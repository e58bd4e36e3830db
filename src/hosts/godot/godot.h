#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::godot {

struct Options {
    std::optional<int> version;      ///< 3 or 4. If unset, it is detected from the code.
    std::filesystem::path material;  ///< A .tres file whose values replace the defaults.
};

/// Opens a Godot shader, or a .tres material that refers to or embeds one.
Shader open(const SourceFile& file, const Options& options);

}  // namespace retrofx::hosts::godot
