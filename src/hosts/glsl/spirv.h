#pragma once

#include <cstdint>
#include <vector>

#include "hosts/glsl/compile.h"

namespace retrofx::hosts {

enum class ShaderStage { Vertex, Fragment };
using Spirv = std::vector<std::uint32_t>;

/// The compiler's first complaint is an InputError at the author's line.
Spirv to_spirv(const SourceMap& source_map, ShaderStage stage, Dialect dialect);

}  // namespace retrofx::hosts
