#pragma once

#include <functional>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "hosts/glsl/source_map.h"
#include "hosts/value_spec.h"

namespace retrofx::hosts {

enum class Dialect {
    OpenGl,  ///< Any version of GLSL or GLSL ES. Varyings link by name.
    /// OpenGL, where a uniform's initialiser is only a default that Compiled::uniforms lists.
    OpenGlWithDefaults,
    Vulkan,  ///< Uniforms are in blocks, and varyings link by location.
};

/// One vec4 slot of a uniform, or of a member of a uniform block.
struct Value {
    std::string name;
    std::size_t element = 0;  ///< The index over array elements and matrix columns.

    bool operator==(const Value&) const = default;
};

/// A vertex and a fragment shader, as portable GLSL. Variables are zero-initialised.
struct Compiled {
    std::string vertex;
    std::string fragment;
    /// The uniform values and samplers that main() can reach.
    std::vector<Value> values;
    std::vector<std::string> samplers;
    std::vector<Declared> uniforms;  ///< The declarations of `values`, except structs and blocks.

    bool reads(std::string_view name) const;

    graph::Program bound(const std::function<graph::Signal(const Value&)>& value,
                         const std::function<graph::Texture(const std::string&)>& texture) const;
};

/// Compiles a shader pair without GL. Vertex attributes must have graph::Program's explicit
/// locations. Throws InputError at the author's line for compile errors and non-2D samplers.
Compiled compile(const SourceMap& vertex, const SourceMap& fragment, Dialect dialect);

}  // namespace retrofx::hosts
