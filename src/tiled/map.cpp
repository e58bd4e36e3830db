#include "tiled/map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace retrofx::tiled {

Transform Tile::into(Vec2 bottom_left, Vec2 size, Cell cell) const {
    const Vec2 own = to_vec2(area.size);
    Vec2 scale{size.x / own.x, size.y / own.y};
    if (keeps_aspect) scale = Vec2{1, 1} * std::min(scale.x, scale.y);

    // A transposed tile keeps its bottom left corner in place.
    const bool transposes = (cell & kTransposes) != 0;
    const Vec2 half = transposes ? Vec2{size.y, -size.x} * 0.5 : Vec2{size.x, -size.y} * 0.5;
    const Vec2 flips{(cell & kFlipsAcross) != 0 ? -1.0 : 1.0,
                     (cell & kFlipsDown) != 0 ? -1.0 : 1.0};
    Transform transform{.right = (transposes ? Vec2{0, scale.x} : Vec2{scale.x, 0}) * flips,
                        .down = (transposes ? Vec2{scale.y, 0} : Vec2{0, scale.y}) * flips};
    transform.origin = bottom_left + half + offset * scale - transform(own * 0.5);
    return transform;
}

Rect Layer::cells_in(const geom::Box& box, Vec2 cell_size) const {
    const auto span = [](double low, double high, int first, int count) {
        const auto within = [&](double cell) {
            return static_cast<int>(std::clamp(cell, 1.0 * first, 1.0 * first + count));
        };
        return std::pair{within(std::floor(low)), within(std::floor(high) + 1)};
    };
    const auto [left, right] =
        span(box.low.x / cell_size.x, box.high.x / cell_size.x, area.corner.x, area.size.width);
    const auto [top, bottom] =
        span(box.low.y / cell_size.y, box.high.y / cell_size.y, area.corner.y, area.size.height);
    return {{left, top}, {right - left, bottom - top}};
}

Transform Map::place(const Tile& shown, Cell cell, Offset at) const {
    return shown.into(Vec2{1.0 * at.x, at.y + 1.0} * cell_size,
                      shown.fills_cell ? cell_size : to_vec2(tile_of(cell).area.size), cell);
}

Transform Map::place(const Tile& shown, const TileObject& object) const {
    const Transform upright = shown.into(
        (Vec2{0, 1} - tile_of(object.cell).alignment) * object.size, object.size, object.cell);
    const double radians = object.placement.degrees * std::numbers::pi / 180;
    return {object.placement(upright.origin), rotated(upright.right, radians),
            rotated(upright.down, radians)};
}

}  // namespace retrofx::tiled
