#pragma once

// These functions are thread-safe. An `effort` is an index in media::kSpeeds: 0 is the fastest.

#include <optional>
#include <string>
#include <string_view>

#include "base/image.h"

namespace retrofx::png {

/// Encodes an Rgba8 image losslessly, as RGB if it is opaque. Without an effort, it takes the
/// fastest route to a file no larger than most programs write.
std::string encode(const Image& image, std::optional<std::size_t> effort = {});

/// The PNG signature and the IHDR chunk.
std::string header(Size size, bool has_alpha);

std::string chunk(std::string_view name, std::string_view data);

/// The filtered and compressed rows of an Rgba8 image, for an IDAT or fdAT chunk.
std::string image_data(const Image& image, bool has_alpha, std::size_t effort);

}  // namespace retrofx::png
