#pragma once

#include <vector>

#include "tiled/map.h"

namespace retrofx::tiled {

/// Decodes the `count` global tile IDs in the "data" of a chunk, or of the layer itself. The layer
/// gives the encoding and the compression. Throws InputError.
std::vector<Cell> decode_cells(const json::Value& layer, const json::Value& chunk,
                               std::size_t count);

}  // namespace retrofx::tiled
