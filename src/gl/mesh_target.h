#pragma once

#include <cstddef>
#include <span>

#include "gl/texture.h"

namespace retrofx::gl {

/// A multisampled render target for triangles, which is resolved into a texture.
class MeshTarget {
public:
    /// A vertex is three attributes, of two, four and four floats.
    static constexpr std::size_t kVertexBytes = 10 * sizeof(float);

    explicit MeshTarget(const Texture& like);
    ~MeshTarget();
    MeshTarget(const MeshTarget&) = delete;
    MeshTarget& operator=(const MeshTarget&) = delete;

    /// Clears, draws with the current program and premultiplied blending, and resolves to `result`.
    void draw(std::span<const std::byte> vertices, Texture& result) const;

private:
    unsigned samples_ = 0;
    unsigned framebuffer_ = 0;
    unsigned vertices_ = 0;
};

}  // namespace retrofx::gl
