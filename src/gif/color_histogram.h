#pragma once

#include <optional>
#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// A picture with no more colours than this is stored exactly at any quality.
constexpr std::size_t kFewColors = 32;

/// The colours that the pixels show, sorted; nothing if there are more than `most`.
std::optional<std::vector<Pixel>> exact_colors(std::span<const Pixel> pixels, std::size_t max);

/// The exact_colors() of one picture after another. Only rows that changed are read again.
class ColorHistogram {
public:
    ColorHistogram(Size size, std::size_t max);

    /// `moved` holds all that differs from the last picture.
    std::optional<std::vector<Pixel>> colors_of(const Image& picture, const Bounds& moved);

private:
    struct Strip {
        bool is_counted = false;
        std::optional<std::vector<Pixel>> colors;
    };

    std::size_t max_;
    std::vector<Strip> strips_;
};

}  // namespace retrofx::gif
