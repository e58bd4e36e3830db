#pragma once

#include <functional>
#include <vector>

#include "base/image.h"
#include "tiled/map.h"

namespace retrofx::effects {

/// Draws the tiles, tile objects and image layers of a map that are in view.
class MapPainter {
public:
    struct View {
        Size size;
        Vec2 corner;       ///< The world point at the image's top left.
        double scale = 1;  ///< Image pixels per world pixel.
        /// The camera's position. Without it, there is no parallax.
        std::optional<Vec2> centre;
        /// The phase, from 0 to 1, of an animation that takes so many milliseconds.
        std::function<double(double)> phase;
    };

    /// Reads the map's images. Throws InputError.
    explicit MapPainter(tiled::Map map);

    const tiled::Map& map() const { return map_; }

    /// The distinct lengths of the tiles' animations, in milliseconds.
    std::vector<double> periods() const;

    /// The result is premultiplied.
    Image paint(const View& view) const;

private:
    class Pass;

    tiled::Map map_;
    std::vector<ImagePtr> sheets_;  ///< One for each tile.
    double overhang_px_ = 0;        ///< The furthest that a tile reaches outside its cell.
};

}  // namespace retrofx::effects
