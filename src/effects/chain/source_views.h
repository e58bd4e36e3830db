#pragma once

// Adapters that show a part of a source: a "region", or the camera's view.

#include "effects/effect.h"

namespace retrofx::effects {

param::Spec region_spec();

Source cut_to_region(const Source& source, const param::Setting& region);

/// Places a source in the world, with its corner at the origin and one world pixel per grid pixel.
Source seen_by_camera(const Source& source, const Canvas& canvas);

}  // namespace retrofx::effects
