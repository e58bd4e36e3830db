#pragma once

#include "effects/color_tables/palette.h"
#include "effects/effect.h"

namespace retrofx::effects {

/// The spec of the "colors" key.
param::Spec palette_spec();

/// The spec of the "match" key.
param::Spec match_spec();

/// Loads the palette that "colors" and "match" select, without duplicates, sorted dark to light.
Palette open_palette(const Builder& builder);

/// Matches to_oklab() in lib/perception.glsl.
Vec3 to_oklab(Rgb color);

}  // namespace retrofx::effects
