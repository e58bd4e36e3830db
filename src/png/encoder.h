#pragma once

// Several threads may call these at once. An `effort` is a place in kSpeeds: 0 is the fastest.

#include <optional>
#include <string>
#include <string_view>

#include "base/image.h"

namespace retrofx::png {

/// The bytes of a PNG file that holds an Rgba8 picture exactly, as RGB if it is opaque. With no
/// effort, it takes the quickest way to a file of the usual size or less.
std::string encode(const Image& picture, std::optional<std::size_t> effort = {});

/// The signature and the first chunk.
std::string header(Size size, bool has_alpha);

std::string chunk(std::string_view name, std::string_view data);

/// An Rgba8 picture's rows, filtered and compressed.
std::string image_data(const Image& picture, bool has_alpha, std::size_t effort);

}  // namespace retrofx::png
