#pragma once

#include <string>
#include <vector>

#include "geom/outline.h"
#include "json/value.h"

namespace retrofx::geom {

/// The rectangles, ellipses, polygons and polylines of a Tiled map's object layers. `layers` names
/// layers or groups, hidden or not; if it is empty, all that are visible count. Throws InputError.
std::vector<Outline> read_tiled_map(const json::Value& map, const std::vector<std::string>& layers);

}  // namespace retrofx::geom
