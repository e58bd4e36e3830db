#pragma once

#include "base/geometry.h"

namespace retrofx::analysis {

/// The cells of enlarged pixel art, in the input's pixels.
struct PixelGrid {
    Vec2 origin;  ///< The top left corner of the first cell.
    Vec2 pitch;   ///< The size of a cell.
    Size cells;

    /// Divides an area evenly.
    static PixelGrid across(Rect area, Size cells);

    /// The same grid, extended or cut to the cells whose centres lie in `area`. It has at least
    /// one.
    PixelGrid within(Rect area) const;

    /// Moves each side of `content` that borders a bar to this grid's edge, since blur and ringing
    /// make a bar's own edge uncertain.
    Rect with_bars_at_edges(Rect content, Size frame) const;
};

}  // namespace retrofx::analysis
