#pragma once

#include <vector>

#include "render/tiles/change_map.h"

namespace retrofx::render {

/// For each tile of a pass, row after row, the part of one texture that it reads.
using Footprint = std::vector<CellBox>;

/// Draws with the program in use, which must be from graph::tracing_fragment().
Footprint trace_footprint(Size drawn);

}  // namespace retrofx::render
