#pragma once

#include "geom/outline.h"
#include "json/value.h"

namespace retrofx::tiled {

geom::Placement placement_of(const json::Value& object);

/// An object's outline, in its layer's pixels. It has no points if the object is hidden, or is a
/// point, a text or a tile.
geom::Outline shape_of(const json::Value& object);

}  // namespace retrofx::tiled
