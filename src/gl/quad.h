#pragma once

#include <span>
#include <vector>

#include "base/sampling.h"
#include "gl/texture.h"

namespace retrofx::gl {

/// Draws for a program that places its own vertices, and reads each texture in its own way.
class Quad {
public:
    /// For the texture units from 0.
    explicit Quad(std::span<const Sampling> samplings);
    ~Quad();
    Quad(const Quad&) = delete;
    Quad& operator=(const Quad&) = delete;

    /// Clears, and runs the program in use. Attributes 0 and 1 both hold the unit square's corners.
    void draw(Texture& target) const;

private:
    std::vector<unsigned> samplers_;
    unsigned corners_ = 0;
};

}  // namespace retrofx::gl
