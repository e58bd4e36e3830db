#pragma once

#include <span>
#include <vector>

#include "base/sampling.h"
#include "gl/texture.h"

namespace retrofx::gl {

/// Draws a quad for a program that has its own vertex shader and per-texture sampler state.
class Quad {
public:
    /// `samplings` has one entry per texture unit, starting at 0.
    explicit Quad(std::span<const Sampling> samplings);
    ~Quad();
    Quad(const Quad&) = delete;
    Quad& operator=(const Quad&) = delete;

    /// Clears and draws with the current program. Attributes 0 and 1 are the unit square's corners.
    void draw(Texture& target) const;

private:
    std::vector<unsigned> samplers_;
    unsigned corners_ = 0;
};

}  // namespace retrofx::gl
