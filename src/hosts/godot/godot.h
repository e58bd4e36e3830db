#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::godot {

struct Options {
    std::optional<int> version;      ///< 3 or 4. Left out, it is told from the text.
    std::filesystem::path material;  ///< A .tres file whose values replace the defaults.
};

/// `file` is a shader, or a .tres material that names or holds one.
Shader open(const SourceFile& file, const Options& options);

}  // namespace retrofx::hosts::godot
