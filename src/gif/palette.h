#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gif/pixel.h"

namespace retrofx::gif {

/// The colours that frames are drawn with. They change only when a picture needs others, since
/// every change makes the dither jump.
class Palette {
public:
    /// Only a clip that is `opaque` can give up the clear index for a 256th colour.
    explicit Palette(bool opaque) : most_exact_(opaque ? 256 : 255) {}

    /// Prepares for `picture`. Returns whether the colours changed.
    bool adapt_to(const Image& picture);

    const std::vector<Pixel>& colors() const { return colors_; }

    /// Whether the colours include all of the latest picture's.
    bool exact() const { return exact_; }

    /// The index for an opaque colour of that picture, dithered by its place.
    std::uint8_t index_of(Pixel color, int x, int y);

private:
    /// The two colours whose mixture stands for a cell of the colour cube.
    struct Mixture {
        std::uint8_t near = 0;
        std::uint8_t far = 0;
        bool known = false;
    };

    Mixture mixture_for(Pixel color);
    double misfit(const Image& picture);

    std::size_t most_exact_;
    std::vector<Pixel> colors_;
    bool exact_ = true;
    std::vector<Mixture> mixtures_;
    double least_misfit_ = 0;
};

}  // namespace retrofx::gif
