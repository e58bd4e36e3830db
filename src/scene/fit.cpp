#include "scene/fit.h"

#include <cmath>

#include "scene/picture.h"

namespace retrofx::scene {

Fit fit_source(std::string_view how, Size natural, Size grid, Size target) {
    const Vec2 scale = ratio(target, natural);
    if (how == "stretch") return {target, grid, target};

    if (how == "cover") {
        // Cropping whole cells keeps the grid aligned with the picture's edges.
        const double factor = std::max(scale.x, scale.y);
        const Size cells = scaled(grid, {scale.x / factor, scale.y / factor});
        return {scaled(target, ratio(grid, cells)), cells, target};
    }

    const int times = std::min(target.width / grid.width, target.height / grid.height);
    if (how == "integer" && times >= 1) {
        const Size shown{grid.width * times, grid.height * times};
        return {shown, grid, shown};
    }

    // If the target has the same aspect ratio apart from rounding, avoid a thin bar.
    const double factor = std::min(scale.x, scale.y);
    const bool has_same_shape = scaled(natural, {scale.x, scale.x}) == target ||
                                scaled(natural, {scale.y, scale.y}) == target;
    const Size shown = has_same_shape ? target : scaled(natural, {factor, factor});
    return {shown, grid, shown};
}

}  // namespace retrofx::scene
