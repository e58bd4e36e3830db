#pragma once

#include <cstdint>
#include <vector>

#include "hosts/glsl/compile.h"

namespace retrofx::hosts {

enum class ShaderStage { Vertex, Fragment };
using Spirv = std::vector<std::uint32_t>;

/// Compiles one stage with glslang. Throws its first error as an InputError at the author's line.
Spirv to_spirv(const SourceMap& source_map, ShaderStage stage, Dialect dialect);

}  // namespace retrofx::hosts
