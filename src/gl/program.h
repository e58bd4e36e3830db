#pragma once

#include <bitset>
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

    /// False only if the compiler has found that the result does not depend on it.
    bool reads_texture(std::size_t unit) const { return read_textures_[unit]; }
    bool reads_values() const { return values_location_ >= 0; }

private:
    static constexpr int kTextureUnits = 32;  // The most that drivers offer to one shader.

    unsigned program_;
    int values_location_ = -1;
    std::bitset<kTextureUnits> read_textures_;
};

/// Draws all of `target` with the program in use, whose attribute 0 is a place in clip space.
void fill(Texture& target);

/// The same for the squares with these corners alone, and perhaps a little more at the edges.
void fill_squares(Texture& target, std::span<const Offset> corners, int side_px);

void wait_for_drawing();

}  // namespace retrofx::gl
