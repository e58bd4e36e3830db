#pragma once

#include <string>
#include <vector>

#include "geom/outline.h"
#include "json/value.h"

namespace retrofx::geom {

/// Reads the shapes in a Tiled map's object layers. `layers` names layers or groups, even hidden
/// ones. If it is empty, all visible layers are read. Throws InputError.
std::vector<Outline> read_tiled_map(const json::Value& map, const std::vector<std::string>& layers);

}  // namespace retrofx::geom
