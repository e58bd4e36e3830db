#pragma once

// Sources that show a part of another.

#include "effects/effect.h"

namespace retrofx::effects {

param::Spec region_spec();

Source cut_to_region(const Source& source, const param::Setting& region);

/// Lays a source in the world, with its corner on the origin and a grid pixel to a world pixel.
Source seen_by_camera(const Source& source, const Canvas& canvas);

}  // namespace retrofx::effects
