#pragma once

#include <span>
#include <string>

#include "gl/texture.h"

namespace retrofx::gl {

/// A pair of shaders. Their uniforms are `vec4 values[]` and the samplers `texture0`, `texture1`...
class Program {
public:
    /// Throws a WorkError with the compiler's log.
    Program(const std::string& vertex, const std::string& fragment);
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// `values` holds four numbers for each element of the array.
    void use(std::span<const Texture* const> textures, std::span<const float> values) const;

private:
    unsigned program_;
    int values_location_ = -1;
};

/// Draws three vertices with the program in use, whose vertex shader spreads them over `target`.
void fill(Texture& target);

}  // namespace retrofx::gl
