#pragma once

#include <cstddef>
#include <span>

#include "gl/texture.h"

namespace retrofx::gl {

/// Draws triangles with several samples a pixel, and leaves their mean in a texture.
class MeshTarget {
public:
    /// A vertex is three attributes, of two, four and four floats.
    static constexpr std::size_t kVertexBytes = 10 * sizeof(float);

    explicit MeshTarget(const Texture& like);
    ~MeshTarget();
    MeshTarget(const MeshTarget&) = delete;
    MeshTarget& operator=(const MeshTarget&) = delete;

    /// Clears, and blends the premultiplied colours of the program in use.
    void draw(std::span<const std::byte> vertices, Texture& result) const;

private:
    unsigned samples_ = 0;
    unsigned framebuffer_ = 0;
    unsigned vertices_ = 0;
};

}  // namespace retrofx::gl
