#pragma once

#include <vector>

#include "gl/texture.h"
#include "render/tiles/change_map.h"

namespace retrofx::render {

/// For each tile of a pass, in row-major order, the region of one texture that it reads.
using Footprint = std::vector<CellBox>;

/// Draws with the current program, which must come from graph::tracing_fragment().
Footprint trace_footprint(Size drawn, gl::Packing packing);

}  // namespace retrofx::render
