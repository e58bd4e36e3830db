#pragma once

#include "effects/color_tables/palette.h"
#include "effects/effect.h"

namespace retrofx::effects {

/// The key "colors".
param::Spec palette_spec();

/// The key "match".
param::Spec match_spec();

/// What those two keys ask for: each colour once, from dark to light.
Palette open_palette(const Builder& builder);

/// As to_oklab() of lib/perception.glsl.
Vec3 to_oklab(Rgb color);

}  // namespace retrofx::effects
