#pragma once

#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// Visual masking: texture hides an error that would show on a smooth area.
class Masking {
public:
    static constexpr int kBlock = 4;

    /// Measures the part of an Rgba8 image that is within `bounds`.
    Masking(const Image& image, const Bounds& bounds);

    /// The weight of an error in the block that holds a pixel. It is 1 on moderate texture.
    float weight_at(int x, int y) const {
        return weights_[blocks_.place_of(x / kBlock, y / kBlock)];
    }

private:
    Bounds blocks_;
    std::vector<float> weights_;
};

}  // namespace retrofx::gif
