#include "analysis/pixel_grid.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace retrofx::analysis {
namespace {

/// The first cell's edge, and the number of cells, along one axis.
std::pair<double, int> cells_along(double origin, double pitch, int start, int length) {
    const double first = std::ceil((start - origin) / pitch - 0.5);
    const double end = std::ceil((start + length - origin) / pitch - 0.5);
    return {origin + first * pitch, std::max(static_cast<int>(end - first), 1)};
}

/// The start and length of `start` to `end`, with the ends that have bars moved to `from` and `to`.
std::pair<int, int> moved_ends(int start, int end, double from, double to, int side) {
    constexpr double kMaxMove = 2.5;
    const auto moved = [side](int found, double edge) {
        const bool stays = found == 0 || found == side || std::abs(edge - found) > kMaxMove;
        return stays ? found : std::clamp(static_cast<int>(std::lround(edge)), 0, side);
    };
    return {moved(start, from), moved(end, to) - moved(start, from)};
}

}  // namespace

PixelGrid PixelGrid::across(Rect area, Size cells) {
    return {{1.0 * area.corner.x, 1.0 * area.corner.y},
            {1.0 * area.size.width / cells.width, 1.0 * area.size.height / cells.height},
            cells};
}

PixelGrid PixelGrid::within(Rect area) const {
    const auto [x, columns] = cells_along(origin.x, pitch.x, area.corner.x, area.size.width);
    const auto [y, rows] = cells_along(origin.y, pitch.y, area.corner.y, area.size.height);
    return {{x, y}, pitch, {columns, rows}};
}

Rect PixelGrid::with_bars_at_edges(Rect content, Size frame) const {
    const auto [left, top] = content.corner;
    const Vec2 end = origin + pitch * to_vec2(cells);
    const auto [x, width] =
        moved_ends(left, left + content.size.width, origin.x, end.x, frame.width);
    const auto [y, height] =
        moved_ends(top, top + content.size.height, origin.y, end.y, frame.height);
    return {{x, y}, {width, height}};
}

}  // namespace retrofx::analysis
