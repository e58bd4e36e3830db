#pragma once

#include <bitset>
#include <span>
#include <string>

#include "gl/texture.h"

namespace retrofx::gl {

/// A linked shader program. Its uniforms are `vec4 values[]` and samplers `texture0`, `texture1`...
/// `nearest0`, `nearest1`... read the same textures with a nearest filter.
class Program {
public:
    /// Throws a WorkError with the compiler's log.
    Program(const std::string& vertex, const std::string& fragment);
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// Binds the program and its inputs. `values` holds four floats per array element.
    void use(std::span<const Texture* const> textures, std::span<const float> values) const;

    /// False only if the compiler has proved that the output does not depend on the texture.
    bool reads_texture(std::size_t unit) const { return read_textures_[unit]; }
    bool reads_values() const { return values_location_ >= 0; }

private:
    static constexpr int kTextureUnits = 32;  // The most that drivers offer to one shader.

    unsigned program_;
    unsigned nearest_ = 0;  ///< A sampler object.
    int values_location_ = -1;
    std::bitset<kTextureUnits> read_textures_;
    std::bitset<kTextureUnits> read_as_nearest_;
};

/// Draws all of `target` with the current program, whose attribute 0 is a clip-space position.
void fill(Texture& target);

/// Like fill(), but only for squares with these top-left corners. Edge squares may overdraw.
void fill_squares(Texture& target, std::span<const Offset> corners, int side_px);

void wait_for_drawing();

}  // namespace retrofx::gl
