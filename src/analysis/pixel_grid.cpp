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

}  // namespace retrofx::analysis
