#pragma once

#include <functional>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "hosts/glsl/source_map.h"

namespace retrofx::hosts {

enum class Dialect {
    OpenGl,  ///< Any version of GLSL or GLSL ES. Varyings link by name.
    Vulkan,  ///< Uniforms are in blocks, and varyings link by location.
};

/// Up to four numbers of a uniform, or of a member of a uniform block.
struct Value {
    std::string name;
    std::size_t element = 0;  ///< Counts the items of an array and the columns of a matrix.

    bool operator==(const Value&) const = default;
};

/// A pair of shaders, as GLSL that every driver takes. Variables start as zero.
struct Compiled {
    std::string vertex;
    std::string fragment;
    /// Only what main() can reach.
    std::vector<Value> values;
    std::vector<std::string> samplers;

    bool reads(std::string_view name) const;

    graph::Program bound(const std::function<graph::Signal(const Value&)>& value,
                         const std::function<graph::Texture(const std::string&)>& texture) const;
};

/// Needs no GL. The vertex shader's attributes are as graph::Program has them, at stated
/// locations. Mistakes, and samplers that are not 2D, are InputErrors at the author's line.
Compiled compile(const SourceMap& vertex, const SourceMap& fragment, Dialect dialect);

}  // namespace retrofx::hosts
