#pragma once

#include <vector>

#include "effects/world/raster.h"
#include "tiled/map.h"

namespace retrofx::effects {

/// A transparent image on which tiles are drawn. All pixels are premultiplied.
class TileCanvas {
public:
    explicit TileCanvas(Size size) : image_(Image::cleared(size)), row_(size.width) {}

    /// `transform` maps the pixels of `area` to the canvas. `tint` is premultiplied too.
    void draw(const Image& sheet, Rect area, tiled::Transform transform, Pixel tint);

    Image take() && { return std::move(image_); }

private:
    Image image_;
    std::vector<Pixel> row_;
};

}  // namespace retrofx::effects
