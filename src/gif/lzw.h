#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace retrofx::gif {

using Bytes = std::vector<std::uint8_t>;

/// Appends a GIF image's data: the code size, then the compressed indices in blocks.
/// There is at least one index, and each fits in `index_bits`.
void append_lzw(Bytes& out, std::span<const std::uint8_t> indices, int index_bits);

}  // namespace retrofx::gif
