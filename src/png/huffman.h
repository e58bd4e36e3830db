#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace retrofx::png {

/// The lowest is written first.
struct Bits {
    std::uint32_t value = 0;
    std::uint32_t count = 0;
};

/// Deflate's canonical code for each of two or more symbols, given how often it occurs. Those that
/// never do get no bits, except to make up two codes, which a complete set needs.
std::vector<Bits> huffman_codes(std::span<const std::uint32_t> counts, unsigned longest);

}  // namespace retrofx::png
