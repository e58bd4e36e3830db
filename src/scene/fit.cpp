#include "scene/fit.h"

#include <cmath>

#include "scene/picture.h"

namespace retrofx::scene {

Fit fit_source(std::string_view how, Size natural, Size grid, Size target) {
    const Vec2 room = ratio(target, natural);
    if (how == "stretch") return {target, grid, target};

    if (how == "cover") {
        // Cropping whole cells keeps the grid lined up with the picture's edges.
        const double factor = std::max(room.x, room.y);
        const Size cells = scaled(grid, {room.x / factor, room.y / factor});
        return {scaled(target, ratio(grid, cells)), cells, target};
    }

    const int times = std::min(target.width / grid.width, target.height / grid.height);
    if (how == "integer" && times >= 1) {
        const Size shown{grid.width * times, grid.height * times};
        return {shown, grid, shown};
    }

    // A target with one side rounded to keep the shape must not get a sliver of a bar.
    const double factor = std::min(room.x, room.y);
    const bool has_same_shape =
        scaled(natural, {room.x, room.x}) == target || scaled(natural, {room.y, room.y}) == target;
    const Size shown = has_same_shape ? target : scaled(natural, {factor, factor});
    return {shown, grid, shown};
}

}  // namespace retrofx::scene
