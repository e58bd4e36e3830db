#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace retrofx::png {

/// A zlib stream, made for a picture's filtered rows: it looks only for long matches, and leaves
/// the rest to Huffman codes. On noise or a CRT's mask, that is several times as fast as
/// libdeflate's lowest level, at about the same size.
std::string quickly_deflated(std::span<const std::uint8_t> bytes);

}  // namespace retrofx::png
