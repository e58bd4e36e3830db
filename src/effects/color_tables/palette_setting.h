#pragma once

#include "effects/color_tables/palette.h"
#include "effects/effect.h"

namespace retrofx::effects {

/// The spec of the "colors" key.
param::Spec palette_spec();

/// The keys "count" and "match".
param::Table palette_params();

/// Loads the palette that "colors" and "match" select, without duplicates, sorted dark to light.
Palette open_palette(const Builder& builder, const Picture& input);

/// Defines the macro that lib/palette.glsl describes. Constants are cheaper than a texture read for
/// each colour.
std::string palette_macro(const Palette& palette);

/// Matches to_oklab() in lib/perception.glsl.
Vec3 to_oklab(Rgb color);

}  // namespace retrofx::effects
