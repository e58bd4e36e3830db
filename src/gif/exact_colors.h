#pragma once

#include <optional>
#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// A frame with at most this many colours is stored losslessly at any quality.
constexpr std::size_t kFewColors = 32;

/// The sorted distinct colours of the opaque pixels, or nullopt if there are more than `max`.
std::optional<std::vector<Pixel>> exact_colors(std::span<const Pixel> pixels, std::size_t max);

/// Computes exact_colors() for successive frames, rescanning only the rows that changed.
class ExactColorTracker {
public:
    ExactColorTracker(Size size, std::size_t max);

    /// `moved` must contain every pixel that differs from the previous frame.
    std::optional<std::vector<Pixel>> colors_of(const Image& image, const Bounds& moved);

private:
    struct Strip {
        bool is_counted = false;
        std::optional<std::vector<Pixel>> colors;
    };

    std::size_t max_;
    std::vector<Strip> strips_;
};

}  // namespace retrofx::gif
