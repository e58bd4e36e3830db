#pragma once

#include "base/image.h"
#include "effects/color_tables/cube_file.h"

namespace retrofx::effects {

/// How an image holds a 3D LUT. Red always rises to the right.
enum class LutLayout {
    Hald,          ///< The entries follow each other in reading order.
    Tiles,         ///< A square for each blue, in a strip or a grid. Green rises downwards.
    TilesGreenUp,  ///< The same, but green rises upwards.
};

/// Whether the image's size suits the layout.
bool fits_layout(Size size, LutLayout layout);

/// The layout in which neighbouring entries are most alike. Throws InputError if none fits.
LutLayout detect_layout(const Image& image);

CubeFile read_lut_image(const Image& image, LutLayout layout);

}  // namespace retrofx::effects
