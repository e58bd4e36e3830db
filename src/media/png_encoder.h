#pragma once

#include <string>

#include "base/image.h"

namespace retrofx::media {

/// The bytes of a PNG file that holds an Rgba8 picture exactly, as RGB if it is opaque.
/// Several threads may call this at once.
std::string encode_png(const Image& picture);

}  // namespace retrofx::media
